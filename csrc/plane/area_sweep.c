// A line sweeps along x and keeps the strands that it meets sorted by y, swapping neighbours where
// they cross. Counting pieces upward shows which strands bound the shared area.
//
// Unlike clipping, this builds no outline that rounding could break. Any order of the strands is a
// valid state, so flush edges and tangent curves need no cases of their own.
#include "plane/area_sweep.h"

typedef struct Line {
    double x;
    double area;    // left of x
    Border **order; // from the least y up
    int count;
    // A tournament among the places in `order`: node i holds the winner of nodes 2i and 2i + 1,
    // which is the place of the earlier swap. The leaves start at `count`.
    int *winners;
} Line;

static int compare_borders(const void *a, const void *b) {
    return el_strand_compare(&((const Border *)a)->strand, &((const Border *)b)->strand);
}

// Sorts, and adds up the borders that are the same. The two sides of a seam cancel.
static int merge_borders(Border *borders, int count) {
    qsort(borders, (size_t)count, sizeof *borders, compare_borders);
    int kept = 0;
    for (int i = 0; i < count;) {
        Border sum = borders[i++];
        for (; i < count && compare_borders(&sum, &borders[i]) == 0; i++) {
            sum.enters[0] += borders[i].enters[0];
            sum.enters[1] += borders[i].enters[1];
        }
        if (sum.enters[0] != 0 || sum.enters[1] != 0) {
            borders[kept++] = sum;
        }
    }
    return kept;
}

static void set_sign(Line *line, Border *border, int sign) {
    if (sign == border->sign) {
        return;
    }
    if (border->sign != 0) {
        line->area += border->sign * (line->x - border->since) *
                      el_strand_mean(&border->strand, border->since, line->x);
    }
    border->sign = sign;
    border->since = line->x;
}

// Brings a place up to date with its neighbours.
static void refresh(Line *line, int place) {
    Border *border = line->order[place];
    const Border *lower = place > 0 ? line->order[place - 1] : NULL;
    const Border *upper = place + 1 < line->count ? line->order[place + 1] : NULL;
    bool shared_below = true;
    bool shared_above = true;
    for (int region = 0; region < 2; region++) {
        border->below[region] = lower != NULL ? lower->below[region] + lower->enters[region] : 0;
        shared_below = shared_below && border->below[region] > 0;
        shared_above = shared_above && border->below[region] + border->enters[region] > 0;
    }
    set_sign(line, border, (int)shared_below - (int)shared_above);
    if (upper == NULL) {
        border->overtakes = HUGE_VAL;
    } else if (upper != border->upper) {
        border->overtakes = el_strand_overtakes(&border->strand, &upper->strand, line->x);
    }
    border->upper = upper;
}

static void play_match(Line *line, size_t node) {
    int first = line->winners[2 * node];
    int second = line->winners[2 * node + 1];
    bool earlier = line->order[second]->overtakes < line->order[first]->overtakes;
    line->winners[node] = earlier ? second : first;
}

static void refresh_all(Line *line) {
    for (int place = 0; place < line->count; place++) {
        refresh(line, place);
        line->winners[line->count + place] = place;
    }
    for (int node = line->count - 1; node > 0; node--) {
        play_match(line, (size_t)node);
    }
}

// Each swap puts one pair right and disturbs no other, so there is an end to them.
static void advance(Line *line, double x) {
    while (line->count > 1 && line->order[line->winners[1]]->overtakes < x) {
        int place = line->winners[1];
        Border *rising = line->order[place];
        line->x = rising->overtakes;
        line->order[place] = line->order[place + 1];
        line->order[place + 1] = rising;
        for (int changed = place > 0 ? place - 1 : 0; changed <= place + 1; changed++) {
            refresh(line, changed);
            for (int node = (line->count + changed) / 2; node > 0; node /= 2) {
                play_match(line, (size_t)node);
            }
        }
    }
    line->x = x;
}

// The place need only be near: swaps put it right.
static void insert(Line *line, Border *border) {
    double height = el_strand_mean(&border->strand, line->x, line->x);
    int least = 0;
    int most = line->count;
    while (least < most) {
        int middle = (least + most) / 2;
        if (el_strand_mean(&line->order[middle]->strand, line->x, line->x) <= height) {
            least = middle + 1;
        } else {
            most = middle;
        }
    }
    for (int place = line->count++; place > least; place--) {
        line->order[place] = line->order[place - 1];
    }
    line->order[least] = border;
}

static void remove_ended(Line *line) {
    int kept = 0;
    for (int place = 0; place < line->count; place++) {
        if (line->order[place]->strand.to > line->x) {
            line->order[kept++] = line->order[place];
        } else {
            set_sign(line, line->order[place], 0);
        }
    }
    line->count = kept;
}

double el_sweep_shared_area(Border *borders, int count) {
    Border **order = (Border **)(borders + count);
    Line line = {.order = order, .winners = (int *)(order + count)};
    count = merge_borders(borders, count);
    int next = 0;
    while (next < count || line.count > 0) {
        double x = next < count ? borders[next].strand.from : HUGE_VAL;
        for (int place = 0; place < line.count; place++) {
            x = lesser(x, line.order[place]->strand.to);
        }
        advance(&line, x);
        remove_ended(&line);
        while (next < count && borders[next].strand.from == x) {
            insert(&line, &borders[next++]);
        }
        refresh_all(&line);
    }
    return greater(line.area, 0);
}
