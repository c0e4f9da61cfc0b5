/* Walks a pack's first track as a game would, and prints what it finds in the editor's own coordinates. */
#include <Camera.h>
#include <Mesh.h>
#include <stdio.h>

#include "ChicaneView.h"

static void printPlace(const ChicaneTrack* track, int x, int y, int z) {
    printf(" %d %d %d", x - track->originX, track->originY - y, track->originZ - z);
}

static void printSegment(const ChicaneTrack* track, int index) {
    const PositionedActor* actor = &track->segments[index];
    const ChicanePoint base = track->bases[index];
    const Triple own = actor->onScreenPosition;
    const ChicanePoint at = {base.x + own.x, base.y + own.y, base.z + own.z};
    for (ComponentSpec** component = actor->actorSpec->componentSpecs; *component != NULL; ++component) {
        const MeshSpec* mesh = (const MeshSpec*)*component;
        for (PixelVector(*line)[2] = mesh->segments;; ++line) {
            const PixelVector from = (*line)[0];
            const PixelVector to = (*line)[1];
            if ((from.x | from.y | from.z | to.x | to.y | to.z) == 0) {
                break;
            }
            printf("%s %d", mesh->wireframeSpec.color == __COLOR_MEDIUM_RED ? "edge" : "device", index);
            printPlace(track, at.x + from.x, at.y + from.y, at.z + from.z);
            printPlace(track, at.x + to.x, at.y + to.y, at.z + to.z);
            printf("\n");
        }
    }
}

struct Actor {
    const PositionedActor* spec;
    Vector3D position;
    bool isShown;
};

static struct Actor actors[CHICANE_RESIDENT_SEGMENTS];
static Vector3D eye;
static Rotation turn;

Actor Stage_spawnChildActor(void* stage, const PositionedActor* positioned, bool permanent) {
    Actor actor = actors;
    while (actor->spec != NULL) {
        ++actor;
    }
    *actor = (struct Actor){positioned, {0, 0, 0}, true};
    printf("spawn %d %d %d 0 0 0 0\n", (int)(positioned - ChicaneTracks[0]->segments), permanent, stage == actors);
    return actor;
}

#define UNUSED __attribute__((unused))

void Stage_destroyChildActor(void* stage UNUSED, Actor child) { child->spec = NULL; }
void Container_setLocalPosition(void* actor, const Vector3D* position) { ((Actor)actor)->position = *position; }
void Container_show(void* actor) { ((Actor)actor)->isShown = true; }
void Container_hide(void* actor) { ((Actor)actor)->isShown = false; }
void Container_transform(void* stage UNUSED, const void* environment UNUSED, uint8 flags UNUSED) {}
void* Camera_getInstance(void* requester) { return requester; }
void Camera_setPosition(void* camera UNUSED, Vector3D position, bool cap UNUSED) { eye = position; }
void Camera_setRotation(void* camera UNUSED, Rotation rotation) { turn = rotation; }

/* Each shown segment from the camera: where it is on the stage, and then where the track has it from the racer. */
static void printView(const ChicaneView* view) {
    const ChicanePoint racer = view->tracker.position;
    printf("camera %d %d %d %d 0 0 0\n", turn.y / 64, eye.x / 4, eye.y / 4, eye.z / 4);
    for (Actor actor = actors; actor < actors + CHICANE_RESIDENT_SEGMENTS; ++actor) {
        if (actor->spec != NULL && actor->isShown) {
            const int segment = (int)(actor->spec - view->track->segments);
            const ChicanePoint base = view->track->bases[segment];
            const Triple own = actor->spec->onScreenPosition;
            printf("shown %d %d %d %d %d %d %d\n", segment, (actor->position.x - eye.x) / 4,
                   (actor->position.y - eye.y) / 4, (actor->position.z - eye.z) / 4, base.x + own.x - racer.x,
                   base.y + own.y - racer.y, base.z + own.z - racer.z);
        }
    }
}

/* Reads a racer's places in the editor's coordinates, and prints the tracker's lap and link after each. */
static void followRace(const ChicaneTrack* track, FILE* race) {
    ChicaneView view;
    int x, y, z, isOnGround;
    chicaneStartView(&view, track, (Stage)actors);
    printView(&view);
    while (fscanf(race, "%d %d %d %d", &x, &y, &z, &isOnGround) == 4) {
        const ChicanePoint place = {track->originX + x, track->originY - y, track->originZ - z};
        chicaneFollow(&view, place, track->gridYaw, isOnGround);
        printf("tracked %d %d %d 0 0 0 0\n", chicaneCurrentSegment(&view.tracker), view.tracker.cursors[0].lap,
               view.tracker.cursors[0].link);
        printView(&view);
    }
}

int main(void) {
    const ChicaneTrack* track = ChicaneTracks[0];
    printf("name %s\n", track->name);
    followRace(track, fopen("race.txt", "r"));
    for (int index = 0; index < track->route.segmentCount; ++index) {
        printSegment(track, index);
    }
    for (int index = 0; index < track->route.wallEnds[track->route.segmentCount - 1]; ++index) {
        const ChicaneWall* wall = &track->route.walls[index];
        printf("wall %d", wall->height);
        printPlace(track, wall->from.x, wall->from.y, wall->from.z);
        printPlace(track, wall->to.x, wall->to.y, wall->to.z);
        printf("\n");
    }
    const StageSpec* stage = ChicaneStages[0];
    printf("stage %d %d %d %d %d 0 0\n", stage->streaming.streamingAmplitude, stage->level.cameraFrustum.z0,
           stage->renderingConfig.pixelOptical.cameraNearPlane, stage->assets.sounds != NULL, stage->level.pixelSize.x);
    for (const ChicaneRamp* ramp = track->ramps; ramp < track->ramps + track->rampCount; ++ramp) {
        printf("ramp %d", ramp->yaw);
        printPlace(track, ramp->foot.x, ramp->foot.y, ramp->foot.z);
        printf(" %d %d %d\n", ramp->width, ramp->height, ramp->length);
    }
    for (const ChicaneBeam* beam = track->beams; beam < track->beams + track->beamCount; ++beam) {
        for (const ChicaneBeamPoint* at = beam->points; at < beam->points + beam->pointCount; ++at) {
            printf("beam %d", (int)(beam - track->beams));
            printPlace(track, at->position.x, at->position.y, at->position.z);
            printf(" %d %d 0\n", at->speed, beam->radius);
        }
    }
    for (int index = 0; index < track->route.pointCount; ++index) {
        const ChicaneRoutePoint* point = &track->route.points[index];
        printf("point %d", point->segment);
        printPlace(track, point->position.x, point->position.y, point->position.z);
        printf(" %d %d 0\n", point->linkCount, point->linkCount > 0 ? track->route.links[point->firstLink].to : -1);
    }
    for (int index = 0; index < track->objectCount; ++index) {
        const ChicaneObject* object = &track->objects[index];
        printf("object %s%s\n", object->kind == kChicaneRamp ? "ramp " : "", object->name);
        for (const ChicaneProperty* at = object->properties; at < object->properties + object->propertyCount; ++at) {
            printf("property %s=%s,%d,%g\n", at->name, at->type == kChicaneText ? at->text : "", at->whole, at->number);
        }
    }
    return 0;
}
