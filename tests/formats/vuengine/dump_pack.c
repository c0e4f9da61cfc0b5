/* Walks a pack's first track as a game would, and prints what it finds in the editor's own coordinates. */
#include <Box.h>
#include <Mesh.h>
#include <stdio.h>

#include "ChicanePack.h"

static void printPlace(const ChicaneTrack* track, int x, int y, int z) {
    printf(" %d %d %d", x - track->originX, track->originY - y, track->originZ - z);
}

static void printSegment(const ChicaneTrack* track, int index) {
    const PositionedActor* actor = &track->segments[index];
    const Triple at = actor->onScreenPosition;
    for (ComponentSpec** component = actor->actorSpec->componentSpecs; *component != NULL; ++component) {
        if ((*component)->componentType == kColliderComponent) {
            const ColliderSpec* box = (const ColliderSpec*)*component;
            printf("wall %d", index);
            printPlace(track, at.x + box->displacement.x, at.y + box->displacement.y, at.z + box->displacement.z);
            printf(" %d %d %d\n", box->pixelSize.x, box->pixelSize.y, box->pixelSize.z);
            continue;
        }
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

/* Reads a racer's places in the editor's coordinates, and prints the tracker's lap and link after each. */
static void followRace(const ChicaneTrack* track, FILE* race) {
    ChicaneTracker tracker = {0};
    int x, y, z, isOnGround;
    while (fscanf(race, "%d %d %d %d", &x, &y, &z, &isOnGround) == 4) {
        const ChicanePoint place = {track->originX + x, track->originY - y, track->originZ - z};
        if (tracker.route == NULL) {
            chicaneStartTracker(&tracker, &track->route, place);
        }
        chicaneTrack(&tracker, place, isOnGround);
        printf("tracked %d %d %d 0 0 0 0\n", chicaneCurrentSegment(&tracker), tracker.cursors[0].lap,
               tracker.cursors[0].link);
    }
}

int main(void) {
    const ChicaneTrack* track = ChicaneTracks[0];
    printf("name %s\n", track->name);
    followRace(track, fopen("race.txt", "r"));
    for (int index = 0; index < track->route.segmentCount; ++index) {
        printSegment(track, index);
    }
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
