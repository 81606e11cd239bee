#define EL_WIDE_LANES
#include "base/compiler.h"

#ifdef EL_HAS_AVX2
#include "world/tree/kernels.h"

const TreeKernels el_tree_kernels_avx2 = TREE_KERNELS;
#endif
