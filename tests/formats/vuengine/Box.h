#pragma once

#include <Actor.h>

typedef struct {
    ComponentSpec componentSpec;
    PixelSize pixelSize;
    PixelVector displacement;
    Triple pixelRotation;
    Triple scale;
    bool checkForCollisions;
    uint32 layers;
    uint32 layersToIgnore;
} ColliderSpec;
typedef const ColliderSpec ColliderROMSpec;
