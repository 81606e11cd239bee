// Several doubles at once. A kernel is written once against these names, in a header, and compiled
// twice: for the baseline (SSE2, NEON or plain C), and with EL_WIDE_LANES defined for AVX2.
// Every operation rounds as its scalar form does, so all builds give the same answers.
#ifndef ELLIPSA_BASE_LANES_H
#define ELLIPSA_BASE_LANES_H

#include "base/scalar.h"

// lanes_at_most sets bit i where a[i] <= b[i]. No operand is ever NaN.

#if defined(EL_WIDE_LANES) && defined(EL_HAS_AVX2)

EL_BEGIN_FOREIGN
#include <immintrin.h>
EL_END_FOREIGN

#define EL_KERNEL static EL_AVX2_FUNCTION
#define EL_LANES_INLINE EL_INLINE EL_AVX2_FUNCTION
enum { LANE_COUNT = 4 };
typedef __m256d Lanes;
#define lanes_load _mm256_loadu_pd
#define lanes_store _mm256_storeu_pd
#define lanes_all _mm256_set1_pd
#define lanes_add _mm256_add_pd
#define lanes_sub _mm256_sub_pd
#define lanes_mul _mm256_mul_pd
#define lanes_div _mm256_div_pd
#define lanes_min _mm256_min_pd
#define lanes_max _mm256_max_pd
#define lanes_at_most(a, b) ((unsigned)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_LE_OQ)))
#define lanes_gather(from, stride)                                                                 \
    _mm256_set_pd((from)[3 * (stride)], (from)[2 * (stride)], (from)[stride], (from)[0])

#else

#define EL_KERNEL static
#define EL_LANES_INLINE EL_INLINE

#if defined(EL_HAS_SSE2)

EL_BEGIN_FOREIGN
#include <emmintrin.h>
EL_END_FOREIGN

enum { LANE_COUNT = 2 };
typedef __m128d Lanes;
#define lanes_load _mm_loadu_pd
#define lanes_store _mm_storeu_pd
#define lanes_all _mm_set1_pd
#define lanes_add _mm_add_pd
#define lanes_sub _mm_sub_pd
#define lanes_mul _mm_mul_pd
#define lanes_div _mm_div_pd
#define lanes_min _mm_min_pd
#define lanes_max _mm_max_pd
#define lanes_at_most(a, b) ((unsigned)_mm_movemask_pd(_mm_cmple_pd(a, b)))
#define lanes_gather(from, stride) _mm_set_pd((from)[stride], (from)[0])

#elif defined(EL_HAS_NEON)

#include <arm_neon.h>

enum { LANE_COUNT = 2 };
typedef float64x2_t Lanes;
#define lanes_load vld1q_f64
#define lanes_store vst1q_f64
#define lanes_all vdupq_n_f64
#define lanes_add vaddq_f64
#define lanes_sub vsubq_f64
#define lanes_mul vmulq_f64
#define lanes_div vdivq_f64
#define lanes_min vminq_f64
#define lanes_max vmaxq_f64
#define lanes_gather(from, stride) vcombine_f64(vld1_f64(from), vld1_f64((from) + (stride)))

EL_INLINE unsigned lanes_at_most(Lanes a, Lanes b) {
    uint64x2_t holds = vcleq_f64(a, b);
    return (unsigned)((vgetq_lane_u64(holds, 0) & 1U) | (vgetq_lane_u64(holds, 1) & 2U));
}

#else

enum { LANE_COUNT = 1 };
typedef double Lanes;
#define lanes_load(from) (*(from))
#define lanes_store(to, value) (*(to) = (value))
#define lanes_all(value) (value)
#define lanes_add(a, b) ((a) + (b))
#define lanes_sub(a, b) ((a) - (b))
#define lanes_mul(a, b) ((a) * (b))
#define lanes_div(a, b) ((a) / (b))
#define lanes_min lesser
#define lanes_max greater
#define lanes_at_most(a, b) ((unsigned)((a) <= (b)))
#define lanes_gather(from, stride) (*(from))

#endif
#endif

EL_LANES_INLINE Lanes lanes_square(Lanes a) {
    return lanes_mul(a, a);
}
EL_LANES_INLINE Lanes lanes_scale(Lanes a, double k) {
    return lanes_mul(a, lanes_all(k));
}
EL_LANES_INLINE Lanes lanes_abs(Lanes a) {
    return lanes_max(a, lanes_sub(lanes_all(0.0), a));
}

#endif
