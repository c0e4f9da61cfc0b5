/* Our own stand-ins for the little of VUEngine that a pack uses, so that a host compiler can check and run its C. They
   show nothing about the engine itself: docs/virtual-boy.md says what has run in that. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int16_t int16;
typedef int32_t int32;
typedef uint8_t uint8;
typedef uint16_t uint16;
typedef uint32_t uint32;

typedef const char* Allocator;
#define __TYPE(ClassName) #ClassName

enum { kTypeNone };
enum { kWireframeComponent = 3 };
enum { __COLOR_BLACK, __COLOR_DARK_RED, __COLOR_MEDIUM_RED, __COLOR_BRIGHT_RED };
enum { __TRANSPARENCY_NONE };

typedef struct { int16 x, y, z, parallax; } PixelVector;
typedef struct { int16 x, y, z; } Triple;
typedef struct { uint16 x, y, z; } PixelSize;
typedef struct { Allocator allocator; uint16 componentType; } ComponentSpec;

typedef struct {
    Allocator allocator;
    ComponentSpec** componentSpecs;
    struct PositionedActor* childrenSpecs;
    void* extraInfo;
    PixelSize pixelSize;
    uint8 inGameType;
    char* initialAnimation;
} ActorSpec;
typedef const ActorSpec ActorROMSpec;

typedef struct PositionedActor {
    const ActorSpec* actorSpec;
    Triple onScreenPosition;
    Triple onScreenRotation;
    struct { float x, y, z; } onScreenScale;
    int16 id;
    char* name;
    struct PositionedActor* childrenSpecs;
    void* extraInfo;
    bool loadRegardlessOfPosition;
} PositionedActor;

typedef Triple ScreenPixelVector;
typedef int16 fixed_t;
typedef struct { fixed_t x, y, z; } Vector3D;
typedef struct Actor* Actor;

#define __PIXELS_TO_METERS(pixels) ((fixed_t)((pixels) * 4))
#define __INVALIDATE_TRANSFORMATION 15

void Container_setLocalPosition(void* container, const Vector3D* position);
void Container_show(void* container);
void Container_hide(void* container);
void Container_transform(void* container, const void* environment, uint8 flags);
