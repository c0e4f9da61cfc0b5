/* A lap tracker, walls and a segment streamer for Chicane's Virtual Boy packs. Plain C with integers only: it needs
   no header, no library and no heap. */

#ifndef CHICANE_RUNTIME_H_
#define CHICANE_RUNTIME_H_

#ifdef __cplusplus
extern "C" {
#endif

#define CHICANE_UNIT 16384 /* The length of a direction. */
#define CHICANE_NONE 0xFFFF
#define CHICANE_RESIDENT_SEGMENTS 3
#define CHICANE_FREEING_FRAMES 2 /* That the engine takes to free a segment. */
#define CHICANE_CURSORS 4

/* The track's pixels, +y down. If one stage holds the whole track, they are the stage's too. */
typedef struct ChicanePoint {
    int x, y, z;
} ChicanePoint;

/* A gate. Point 0 is the start, and the main way's points come first, in order. */
typedef struct ChicaneRoutePoint {
    ChicanePoint position;
    ChicanePoint facing; /* A direction: through the gate. */
    ChicanePoint upward; /* A direction: square to the road. */
    unsigned short width;
    unsigned short reach; /* How far from its middle it counts. */
    unsigned short segment;
    unsigned short firstLink; /* That one is the main way; the others follow it. */
    unsigned short linkCount;
    unsigned short firstArrival; /* A link that leads here, or CHICANE_NONE. */
} ChicaneRoutePoint;

typedef struct ChicaneLink {
    unsigned short from, to;
    unsigned short nextArrival; /* Another link to the same point, or CHICANE_NONE. */
    int length;                 /* 0 through a teleporter. */
    ChicanePoint direction;
    /* How far round the lap its ends are. A side arm is measured as the main way beside it is. */
    int fromDistance, toDistance;
    unsigned short endsLap; /* 1 if it leads to the finish, or to where a pit lane passes the start line. */
} ChicaneLink;

/* It stands on a line that is drawn: an edge of the road, or the foot of something on the road. */
typedef struct ChicaneWall {
    ChicanePoint from, to;
    int height;
} ChicaneWall;

typedef struct ChicaneRoute {
    const ChicaneRoutePoint* points;
    const ChicaneLink* links;
    const int* segmentEnds; /* The distance at which each ends. The last is the length of the lap. */
    unsigned short pointCount, linkCount, segmentCount;
    unsigned short finish; /* A point: 0 if the route is closed. */
    const ChicaneWall* walls;
    const int* wallEnds; /* For each segment, how many walls it and those before it have. */
} ChicaneRoute;

typedef struct ChicaneCursor {
    unsigned short link;
    short lap; /* Finish lines crossed forwards, less those crossed backwards. It is -1 on a circuit's grid. */
} ChicaneCursor;

/* Just past a fork, a cursor follows each arm until the racer is clearly on one. The first is the nearest. */
typedef struct ChicaneTracker {
    const ChicaneRoute* route;
    ChicanePoint position;
    ChicaneCursor cursors[CHICANE_CURSORS];
    int cursorCount;
} ChicaneTracker;

/* For a racer on the grid. */
void chicaneStartTracker(ChicaneTracker* tracker, const ChicaneRoute* route, ChicanePoint position);

/* Call it each frame with the middle of the racer. Every gate must be passed in order. A move of over 40 pixels is a
   teleport where the route has one, and otherwise a respawn somewhere behind. */
void chicaneTrack(ChicaneTracker* tracker, ChicanePoint position, int isOnGround);

int chicaneLapsDone(const ChicaneTracker* tracker);
int chicaneCurrentSegment(const ChicaneTracker* tracker);

/* Call it before chicaneTrack with where the racer would move to, unless that is a teleport or a respawn. If a wall is
   in the way, it slides the position along the wall and returns 1. The racer is a circle, with a radius of 3 or more.
 */
int chicaneStopAtWalls(const ChicaneTracker* tracker, ChicanePoint* position, int radius);

/* `slot` is from 0 to 2, for the game to keep the segment's actor under. */
typedef void (*ChicaneSegmentCallback)(void* context, int segment, int slot);

typedef struct ChicaneStreamer {
    const ChicaneRoute* route;
    ChicaneSegmentCallback spawn, remove;
    void* context;
    unsigned short resident[CHICANE_RESIDENT_SEGMENTS]; /* CHICANE_NONE in a free slot. */
    int framesToWait;
} ChicaneStreamer;

/* Either callback may be null. */
void chicaneStartStreamer(ChicaneStreamer* streamer, const ChicaneRoute* route, ChicaneSegmentCallback spawn,
                          ChicaneSegmentCallback remove, void* context);

/* Call it each frame. It removes whatever is not this segment or beside it, and waits until the engine has freed it.
   Then it spawns at most one that is missing: this one, the next or the previous, in that order. */
void chicaneStream(ChicaneStreamer* streamer, int segment);

#ifdef __cplusplus
}
#endif

#endif
