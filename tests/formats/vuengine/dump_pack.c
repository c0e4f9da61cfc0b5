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

int main(void) {
    const ChicaneTrack* track = ChicaneTracks[0];
    printf("name %s\n", track->name);
    for (int index = 0; ChicaneStages[0]->actors.children[index].actorSpec != NULL; ++index) {
        printSegment(track, index);
    }
    for (int index = 0; index < track->routeCount; ++index) {
        const ChicaneRoutePoint* point = &track->route[index];
        printf("point %d", point->segment);
        printPlace(track, point->position.x, point->position.y, point->position.z);
        printf(" %d %d 0\n", point->linkCount, point->linkCount > 0 ? track->links[point->firstLink] : -1);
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
