/* The documented layouts of the VUEngine specs that a pack uses, so that a host compiler can check generated C. */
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
enum { kColliderComponent = 1, kWireframeComponent = 3 };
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
