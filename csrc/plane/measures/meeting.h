// Where two strokes cross or touch.
#ifndef ELLIPSA_PLANE_MEASURES_MEETING_H
#define ELLIPSA_PLANE_MEASURES_MEETING_H

#include "plane/measures/stroke.h"

typedef struct Meetings {
    int count;
    bool together;  // the strokes lie on one line or ellipse, and meet where either ends
    Vec2 points[8]; // room for four ends and four crossings; a point may come twice
} Meetings;

void el_stroke_meetings(const Stroke *a, const Stroke *b, double touch, Meetings *meetings);

// Whether a stroke comes within `touch` of a point.
bool el_stroke_passes(const Stroke *stroke, Vec2 point, double touch);

// The unit directions in which two strokes that are together both go on from a point: 0, 1 or 2.
int el_shared_directions(const Stroke *a, const Stroke *b, Vec2 point, double touch,
                         Vec2 directions[2]);

#endif
