#pragma once

#include <Actor.h>

#define PLATFORM_H_

enum { __TIMER_100US };
enum { kUS, kMS };

typedef struct {
    Allocator allocator;
    struct { uint16 resolution, targetTimePerInterrupt, targetTimePerInterrupttUnits; } timerConfig;
    struct {
        PixelSize pixelSize;
        PixelVector cameraInitialPosition;
        struct { int16 x0, y0, z0, x1, y1, z1; } cameraFrustum;
    } level;
    struct { uint16 loadPadding, unloadPadding, streamingAmplitude; bool deferred; } streaming;
    struct {
        int32 texturesMaximumRowsToWrite, specialEffectsRowsPerFrame;
        struct {
            struct {
                void* columnTableSpec;
                struct {
                    uint8 backgroundColor;
                    struct { uint8 darkRed, mediumRed, brightRed; } brightness;
                    void* brightnessRepeat;
                } colorConfig;
                struct { struct { uint8 plt0, plt1, plt2, plt3; } bgmap, object; } paletteConfig;
            } displayColorConfig;
            int32 paramTableSegments;
            struct { bool instantiate; int16 zPosition; } objectSpritesContainersConfiguration[4];
        } displayUnitConfig;
        struct {
            uint16 maximumXViewDistance, maximumYViewDistance, cameraNearPlane, baseDistance;
            int16 horizontalViewPointCenter, verticalViewPointCenter;
            float scalingFactor;
        } pixelOptical;
    } renderingConfig;
    struct { Triple gravity; int16 frictionCoefficient; } physics;
    struct { void *fontSpecs, *tileSetSpecs, *textureSpecs, *sounds; } assets;
    struct {
        struct { PositionedActor* childrenSpecs; Allocator allocator; } UI;
        PositionedActor* children;
    } actors;
    void* postProcessingEffects;
} StageSpec;
typedef const StageSpec StageROMSpec;

typedef struct Stage* Stage;

Actor Stage_spawnChildActor(void* stage, const PositionedActor* positioned, bool permanent);
void Stage_destroyChildActor(void* stage, Actor child);
