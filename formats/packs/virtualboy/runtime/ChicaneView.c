#include "ChicaneView.h"

#include <Camera.h>

/* In pixels. From here, no line of the road is long enough to reach from behind the camera into the picture. */
#define CAMERA_BACK 68
#define CAMERA_UP 21
#define RIDE_HEIGHT 3
#define LONGEST_MOVE 40
#define STAGE_PIXELS 8191
#define TURN (16 * 512)

/* From sixteenths of a pixel. */
static fixed_t metresOf(int sixteenths) {
    return __PIXELS_TO_METERS(sixteenths >> 4) + __PIXELS_TO_METERS(sixteenths & 15) / 16;
}

static Vector3D fineOnStage(const ChicaneView* view, ChicanePoint sixteenths) {
    const ChicanePoint base = view->track->bases[view->segment];
    const Vector3D place = {metresOf(sixteenths.x - 16 * base.x), metresOf(sixteenths.y - 16 * base.y),
                            metresOf(sixteenths.z - 16 * base.z)};
    return place;
}

static ChicanePoint sixteenthsOf(ChicanePoint position) {
    const ChicanePoint sixteenths = {16 * position.x, 16 * position.y, 16 * position.z};
    return sixteenths;
}

Vector3D chicaneOnStage(const ChicaneView* view, ChicanePoint position) {
    return fineOnStage(view, sixteenthsOf(position));
}

int chicaneIsOnStage(const ChicaneView* view, ChicanePoint position) {
    const ChicanePoint base = view->track->bases[view->segment];
    return (unsigned)(position.x - base.x) <= STAGE_PIXELS && (unsigned)(position.z - base.z) <= STAGE_PIXELS;
}

/* A segment's spec places it from its own base. One at the far end of a teleporter may be off the stage. */
static void placeSegment(ChicaneView* view, int segment, int slot) {
    const ScreenPixelVector own = view->track->segments[segment].onScreenPosition;
    const ChicanePoint base = view->track->bases[segment];
    const ChicanePoint position = {base.x + own.x, base.y + own.y, base.z + own.z};
    if (chicaneIsOnStage(view, position)) {
        const Vector3D place = chicaneOnStage(view, position);
        Container_setLocalPosition(view->actors[slot], &place);
        Container_show(view->actors[slot]);
    } else {
        Container_hide(view->actors[slot]);
    }
}

static void spawnSegment(void* context, int segment, int slot) {
    ChicaneView* view = context;
    /* Permanent, or the engine would destroy it whenever it is out of sight. */
    view->actors[slot] = Stage_spawnChildActor(view->stage, &view->track->segments[segment], true);
    placeSegment(view, segment, slot);
}

static void removeSegment(void* context, int segment, int slot) {
    ChicaneView* view = context;
    (void)segment;
    Container_hide(view->actors[slot]);
    Stage_destroyChildActor(view->stage, view->actors[slot]);
    view->actors[slot] = NULL;
}

static void stream(ChicaneView* view) {
    const int segment = chicaneCurrentSegment(&view->tracker);
    const int hasMoved = segment != view->segment;
    int slot;
    view->segment = segment;
    chicaneStream(&view->streamer, segment);
    for (slot = 0; slot < CHICANE_RESIDENT_SEGMENTS && hasMoved; ++slot) {
        if (view->actors[slot]) {
            placeSegment(view, view->streamer.resident[slot], slot);
        }
    }
    /* At once, since the camera is about to move to the same base. */
    Container_transform(view->stage, NULL, hasMoved ? __INVALIDATE_TRANSFORMATION : 0);
}

static void placeCamera(const ChicaneView* view) {
    const int yaw = (view->yaw + 8) / 16 % 512;
    const Rotation rotation = {0, __I_TO_FIXED(yaw < 256 ? yaw : yaw - 512), 0};
    ChicanePoint eye = view->focus;
    eye.x -= 16 * CAMERA_BACK * __SIN(yaw) / 512;
    eye.y -= 16 * CAMERA_UP;
    eye.z -= 16 * CAMERA_BACK * __COS(yaw) / 512;
    Camera_setPosition(Camera_getInstance(NULL), fineOnStage(view, eye), false);
    Camera_setRotation(Camera_getInstance(NULL), rotation);
}

void chicaneStartView(ChicaneView* view, const ChicaneTrack* track, Stage stage) {
    ChicanePoint racer = track->grid;
    int slot;
    racer.y -= RIDE_HEIGHT;
    view->track = track;
    view->stage = stage;
    view->segment = CHICANE_NONE;
    view->focus = sixteenthsOf(racer);
    view->yaw = 16 * track->gridYaw;
    chicaneStartTracker(&view->tracker, &track->route, racer);
    chicaneStartStreamer(&view->streamer, &track->route, spawnSegment, removeSegment, view);
    for (slot = 0; slot < CHICANE_RESIDENT_SEGMENTS; ++slot) {
        view->actors[slot] = NULL;
    }
    for (slot = 0; slot < CHICANE_RESIDENT_SEGMENTS; ++slot) {
        stream(view);
    }
    placeCamera(view);
}

static int isLeap(int from, int to) {
    return to - from > LONGEST_MOVE || from - to > LONGEST_MOVE;
}

void chicaneFollow(ChicaneView* view, ChicanePoint position, int yaw, int isOnGround) {
    const ChicanePoint before = view->tracker.position;
    const ChicanePoint target = sixteenthsOf(position);
    /* It eases after the racer, which hides the steps of whole pixels. */
    const int ease = isLeap(before.x, position.x) || isLeap(before.z, position.z) ? 1 : 4;
    const int turn = ((16 * yaw - view->yaw + TURN / 2) & (TURN - 1)) - TURN / 2;
    view->yaw = (view->yaw + turn / ease) & (TURN - 1);
    view->focus.x += (target.x - view->focus.x) / ease;
    view->focus.y += (target.y - view->focus.y) / ease;
    view->focus.z += (target.z - view->focus.z) / ease;
    chicaneTrack(&view->tracker, position, isOnGround);
    stream(view);
    placeCamera(view);
}
