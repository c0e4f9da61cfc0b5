#pragma once

#include <Actor.h>

typedef struct {
    struct {
        struct { ComponentSpec componentSpec; void* animationFunctions; } visualComponentSpec;
        Triple displacement;
        uint8 color;
        uint8 transparency;
        bool interlaced;
    } wireframeSpec;
    PixelVector (*segments)[2];
} MeshSpec;
typedef const MeshSpec MeshROMSpec;
