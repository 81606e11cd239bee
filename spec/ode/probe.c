// Puts questions to the real ODE. Each line of input is a command and its numbers, and each is
// answered by a line of numbers.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <ode/ode.h>

static void read_numbers(dReal *values, int count) {
    for (int i = 0; i < count; i++) {
        double value = 0;
        if (scanf("%lf", &value) != 1) {
            fputs("probe: a number is missing\n", stderr);
            exit(EXIT_FAILURE);
        }
        values[i] = value;
    }
}

static void print_numbers(const dReal *values, int count) {
    for (int i = 0; i < count; i++) {
        printf("%.17g ", values[i]);
    }
}

// x, y, z, angle -> matrix
static void axis_angle(dBodyID body) {
    (void)body;
    dReal in[4];
    read_numbers(in, 4);
    dMatrix3 matrix;
    dRFromAxisAndAngle(matrix, in[0], in[1], in[2], in[3]);
    print_numbers(matrix, 12);
}

// roll, pitch, yaw -> the product of three turns, then the matrix of dRFromEulerAngles
static void rpy(dBodyID body) {
    (void)body;
    dReal in[3];
    read_numbers(in, 3);
    dMatrix3 roll, pitch, yaw, euler;
    dRFromAxisAndAngle(roll, 1, 0, 0, in[0]);
    dRFromAxisAndAngle(pitch, 0, 1, 0, in[1]);
    dRFromAxisAndAngle(yaw, 0, 0, 1, in[2]);
    dMatrix3 partial = {0}, product = {0};
    dMultiply0(partial, pitch, roll, 3, 3, 3);
    dMultiply0(product, yaw, partial, 3, 3, 3);
    dRFromEulerAngles(euler, in[0], in[1], in[2]);
    print_numbers(product, 12);
    print_numbers(euler, 12);
}

// matrix, matrix -> their product
static void multiply(dBodyID body) {
    (void)body;
    dMatrix3 left, right, product = {0};
    read_numbers(left, 12);
    read_numbers(right, 12);
    dMultiply0(product, left, right, 3, 3, 3);
    print_numbers(product, 12);
}

static void read_rotation(dBodyID body) {
    dMatrix3 matrix;
    read_numbers(matrix, 12);
    dBodySetRotation(body, matrix);
}

// matrix, vector -> the quaternion of a body so posed, and that vector of the body in the world
static void pose(dBodyID body) {
    dVector3 own, world;
    read_rotation(body);
    read_numbers(own, 3);
    dBodyVectorToWorld(body, own[0], own[1], own[2], world);
    print_numbers(dBodyGetQuaternion(body), 4);
    print_numbers(world, 3);
}

// matrix, angular velocity, dt, steps, finite rotation mode -> the body's matrix afterwards
static void spin(dBodyID body) {
    dReal in[6];
    read_rotation(body);
    read_numbers(in, 6);
    dBodySetAngularVel(body, in[0], in[1], in[2]);
    dBodySetFiniteRotationMode(body, (int)in[5]);
    for (int step = 0; step < (int)in[4]; step++) {
        dWorldStep(dBodyGetWorld(body), in[3]);
    }
    print_numbers(dBodyGetRotation(body), 12);
}

static void answer(const char *command, dBodyID body) {
    static const struct {
        const char *name;
        void (*run)(dBodyID body);
    } COMMANDS[] = {
        {"axis_angle", axis_angle},
        {"rpy", rpy},
        {"multiply", multiply},
        {"pose", pose},
        {"spin", spin},
    };
    for (size_t i = 0; i < sizeof COMMANDS / sizeof COMMANDS[0]; i++) {
        if (strcmp(command, COMMANDS[i].name) == 0) {
            COMMANDS[i].run(body);
        }
    }
    putchar('\n');
}

int main(void) {
    _Static_assert(sizeof(dReal) == sizeof(double), "ODE must be built in double precision");
    dInitODE();
    dWorldID world = dWorldCreate();
    dBodyID body = dBodyCreate(world); // its inertia is a sphere's, so a free spin is steady
    dBodySetGyroscopicMode(body, 0);
    char command[16];
    while (scanf("%15s", command) == 1) {
        answer(command, body);
    }
    dWorldDestroy(world);
    dCloseODE();
    return 0;
}
