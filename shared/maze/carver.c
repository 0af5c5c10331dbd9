#include "maze/carver.h"

#define FOUR(a, b, c, d) a, b, c, d, a, b, c, d, a, b, c, d
#define THREE(a, b, c) a, b, c, a, b, c, a, b, c, a, b, c
#define TWO(a, b) FOUR(a, b, a, b)
#define ONE(a) TWO(a, a)

const uint8_t SIDE_BY_TWELFTHS[ALL_SIDES + 1][12] = {
    [NORTH] = {ONE(NORTH)},
    [SOUTH] = {ONE(SOUTH)},
    [EAST] = {ONE(EAST)},
    [WEST] = {ONE(WEST)},
    [NORTH | SOUTH] = {TWO(NORTH, SOUTH)},
    [NORTH | EAST] = {TWO(NORTH, EAST)},
    [NORTH | WEST] = {TWO(NORTH, WEST)},
    [SOUTH | EAST] = {TWO(SOUTH, EAST)},
    [SOUTH | WEST] = {TWO(SOUTH, WEST)},
    [EAST | WEST] = {TWO(EAST, WEST)},
    [NORTH | SOUTH | EAST] = {THREE(NORTH, SOUTH, EAST)},
    [NORTH | SOUTH | WEST] = {THREE(NORTH, SOUTH, WEST)},
    [NORTH | EAST | WEST] = {THREE(NORTH, EAST, WEST)},
    [SOUTH | EAST | WEST] = {THREE(SOUTH, EAST, WEST)},
    [ALL_SIDES] = {FOUR(NORTH, SOUTH, EAST, WEST)},
};
