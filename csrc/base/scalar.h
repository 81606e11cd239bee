// Small functions of one number. Unlike fmin and fmax, these compile to single instructions.
#ifndef ELLIPSA_BASE_SCALAR_H
#define ELLIPSA_BASE_SCALAR_H

#include "base/compiler.h"

#define EL_PI 3.14159265358979323846

EL_INLINE double lesser(double a, double b) {
    return a < b ? a : b;
}
EL_INLINE double greater(double a, double b) {
    return a > b ? a : b;
}
EL_INLINE double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}
EL_INLINE double square(double value) {
    return value * value;
}

#endif
