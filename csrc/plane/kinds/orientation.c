// Where plain arithmetic cancels, the determinant is summed exactly, as an expansion: a list of
// doubles that share no bits, the smallest first.
#include "plane/kinds/orientation.h"

enum { MAX_TERMS = 12 }; // six products, of two terms each

typedef struct Expansion {
    double terms[MAX_TERMS];
    int count;
} Expansion;

// Knuth's two-sum carries the value up through the terms, leaving each rounding error behind.
static void add_exactly(Expansion *sum, double value) {
    int kept = 0;
    for (int i = 0; i < sum->count; i++) {
        double term = sum->terms[i];
        double total = value + term;
        double term_part = total - value;
        double error = (value - (total - term_part)) + (term - term_part);
        if (error != 0) {
            sum->terms[kept++] = error;
        }
        value = total;
    }
    sum->terms[kept] = value;
    sum->count = kept + 1;
}

// Veltkamp's split: the upper 26 bits.
static double upper_half(double value) {
    double spread = value * (0x1p27 + 1);
    return spread - (spread - value);
}

// Dekker's product: that of two halves is exact.
static void add_product(Expansion *sum, double a, double b) {
    double a_high = upper_half(a);
    double b_high = upper_half(b);
    double a_low = a - a_high;
    double b_low = b - b_high;
    double product = a * b;
    add_exactly(sum, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low);
    add_exactly(sum, product);
}

static double exact_twice_area(Vec2 a, Vec2 b, Vec2 c) {
    const Vec2 corners[] = {a, b, c, a};
    Expansion sum = {.count = 0};
    for (int i = 0; i < 3; i++) {
        add_product(&sum, corners[i].x, corners[i + 1].y);
        add_product(&sum, -corners[i].y, corners[i + 1].x);
    }
    double total = 0;
    for (int i = 0; i < sum.count; i++) {
        total += sum.terms[i];
    }
    return total;
}

// Trusts plain arithmetic if at least the fraction `kept` of its terms survives their difference.
EL_INLINE double twice_area(Vec2 a, Vec2 b, Vec2 c, double kept) {
    double left = (b.x - a.x) * (c.y - a.y);
    double right = (b.y - a.y) * (c.x - a.x);
    if (fabs(left - right) >= kept * (fabs(left) + fabs(right))) {
        return left - right;
    }
    return vec2_equal(b, c) ? 0 : exact_twice_area(a, b, c);
}

double el_twice_area(Vec2 a, Vec2 b, Vec2 c) {
    return twice_area(a, b, c, 0.125);
}

int el_orientation(Vec2 a, Vec2 b, Vec2 c) {
    double area = twice_area(a, b, c, 4 * DBL_EPSILON);
    return (area > 0) - (area < 0);
}
