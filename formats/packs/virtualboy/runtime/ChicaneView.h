/* Shows a track in VUEngine: it spawns and removes the segments, and keeps the camera behind the racer. */

#ifndef CHICANE_VIEW_H_
#define CHICANE_VIEW_H_

#include "ChicanePack.h"

typedef struct ChicaneView {
    const ChicaneTrack* track;
    Stage stage;
    ChicaneTracker tracker;
    ChicaneStreamer streamer;
    Actor actors[CHICANE_RESIDENT_SEGMENTS]; /* Beside the streamer's slots. */
    int segment;                             /* The racer's. The stage begins at that one's base. */
    ChicanePoint focus;                      /* What the camera is behind, in sixteenths of a pixel. */
    int yaw;                                 /* The camera's, in sixteenths of a step. */
} ChicaneView;

/* For a stage that has just been configured from the track's spec. It shows the road from behind the grid. */
void chicaneStartView(ChicaneView* view, const ChicaneTrack* track, Stage stage);

/* Call it each frame with the middle of the racer, and its yaw, which has 512 steps to a turn. */
void chicaneFollow(ChicaneView* view, ChicanePoint position, int yaw, int isOnGround);

/* Where on the stage a place on the track is now. On a large track that changes as the racer goes from segment to
   segment, so place the game's own actors by it after each chicaneFollow. */
Vector3D chicaneOnStage(const ChicaneView* view, ChicanePoint position);

/* Whether a place is on the stage now. Hide an actor whose place is not. */
int chicaneIsOnStage(const ChicaneView* view, ChicanePoint position);

#endif
