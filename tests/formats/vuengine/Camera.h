#pragma once

#include <Actor.h>
#include <math.h>

typedef Vector3D Rotation;

#define __I_TO_FIXED(whole) ((fixed_t)((whole) * 64))
#define __SIN(steps) ((int)lround(512 * sin((steps) * M_PI / 256)))
#define __COS(steps) __SIN((steps) + 128)

void* Camera_getInstance(void* requester);
void Camera_setPosition(void* camera, Vector3D position, bool cap);
void Camera_setRotation(void* camera, Rotation rotation);
