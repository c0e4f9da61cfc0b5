#include "ChicaneRuntime.h"

/* These follow the rules of Chicane's simulation. All are in pixels. */
#define LONGEST_MOVE 40
#define ARM_GIVE_UP_DISTANCE 60
#define LEVEL_HEIGHT 17
#define HIGHEST_JUMP 120
#define DEEPEST_DIP 6

#define MOST_GATES_IN_A_MOVE 16
#define MOST_LINKS_BACK 64
#define MOST_CANDIDATES 8

typedef struct Search {
    const ChicaneRoute* route;
    ChicanePoint from, to;
    int isOnGround;
    int gatesLeft;
    ChicaneCursor reached[MOST_CANDIDATES];
    int count;
} Search;

static int squared(int value) {
    return value * value;
}

static int flatSquaredDistance(ChicanePoint first, ChicanePoint second) {
    return squared(first.x - second.x) + squared(first.z - second.z);
}

static int squaredDistance(ChicanePoint first, ChicanePoint second) {
    return flatSquaredDistance(first, second) + squared(first.y - second.y);
}

/* How far the point is past the origin, along a direction. */
static int past(ChicanePoint point, ChicanePoint origin, ChicanePoint direction) {
    return ((point.x - origin.x) * direction.x + (point.y - origin.y) * direction.y +
            (point.z - origin.z) * direction.z) /
           CHICANE_UNIT;
}

static int along(const ChicaneRoute* route, int link, ChicanePoint point) {
    return past(point, route->points[route->links[link].from].position, route->links[link].direction);
}

static int alongWithin(const ChicaneRoute* route, int link, ChicanePoint point) {
    const int distance = along(route, link, point);
    if (distance < 0) {
        return 0;
    }
    return distance < route->links[link].length ? distance : route->links[link].length;
}

static int squareRoot(int value) {
    int root = 0;
    int bit;
    for (bit = 1 << 14; bit > 0; bit >>= 1) {
        root += squared(root + bit) <= value ? bit : 0;
    }
    return root;
}

static int distanceToLink(const ChicaneRoute* route, int link, ChicanePoint point) {
    const ChicanePoint direction = route->links[link].direction;
    const int distance = alongWithin(route, link, point);
    ChicanePoint nearest = route->points[route->links[link].from].position;
    nearest.x += direction.x * distance / CHICANE_UNIT;
    nearest.y += direction.y * distance / CHICANE_UNIT;
    nearest.z += direction.z * distance / CHICANE_UNIT;
    return squareRoot(squaredDistance(nearest, point));
}

static ChicaneCursor steppedOn(const ChicaneRoute* route, ChicaneCursor cursor, int linkOut) {
    cursor.lap += route->links[cursor.link].endsLap;
    cursor.link = linkOut;
    return cursor;
}

static ChicaneCursor steppedBack(const ChicaneRoute* route, ChicaneCursor cursor, int linkIn) {
    cursor.lap -= route->links[linkIn].endsLap;
    cursor.link = linkIn;
    return cursor;
}

static const ChicaneRoutePoint* startOf(const ChicaneRoute* route, int link) {
    return &route->points[route->links[link].from];
}

static const ChicaneRoutePoint* endOf(const ChicaneRoute* route, int link) {
    return &route->points[route->links[link].to];
}

static void reach(Search* search, ChicaneCursor cursor) {
    int index;
    for (index = 0; index < search->count; ++index) {
        if (search->reached[index].link == cursor.link) {
            return;
        }
    }
    if (search->count < MOST_CANDIDATES) {
        search->reached[search->count++] = cursor;
    }
}

/* With the other arms that leave the same point. */
static void reachArms(Search* search, ChicaneCursor cursor) {
    const ChicaneRoutePoint* start = startOf(search->route, cursor.link);
    reach(search, cursor);
    for (cursor.link = start->firstLink; cursor.link < start->firstLink + start->linkCount; ++cursor.link) {
        reach(search, cursor);
    }
}

/* On its wheels, a racer a level higher is on a bridge. In the air it may be jumping over the gate. */
static int passesGate(Search* search, const ChicaneRoutePoint* gate) {
    const int height = past(search->to, gate->position, gate->upward);
    const int isNear = flatSquaredDistance(search->to, gate->position) <= squared(gate->reach) ||
                       flatSquaredDistance(search->from, gate->position) <= squared(gate->reach);
    return isNear && height > -DEEPEST_DIP && height < (search->isOnGround ? LEVEL_HEIGHT : HIGHEST_JUMP) &&
           search->gatesLeft-- > 0;
}

static int isPastEnd(const ChicaneRoute* route, int link, ChicanePoint point) {
    const ChicaneRoutePoint* gate = endOf(route, link);
    return along(route, link, point) > route->links[link].length || past(point, gate->position, gate->facing) > 0;
}

static int goForwards(Search* search, ChicaneCursor cursor) {
    const ChicaneRoute* route = search->route;
    const ChicaneRoutePoint* gate = endOf(route, cursor.link);
    int link;
    if (route->links[cursor.link].length == 0 || !isPastEnd(route, cursor.link, search->to) ||
        !passesGate(search, gate)) {
        return 0;
    }
    if (gate->linkCount == 0) {
        cursor.lap = route->links[cursor.link].endsLap ? 1 : cursor.lap;
        reach(search, cursor);
    }
    for (link = gate->firstLink; link < gate->firstLink + gate->linkCount; ++link) {
        if (!goForwards(search, steppedOn(route, cursor, link))) {
            reach(search, steppedOn(route, cursor, link));
        }
    }
    return 1;
}

static int goBackwards(Search* search, ChicaneCursor cursor) {
    const ChicaneRoute* route = search->route;
    const ChicaneRoutePoint* gate = startOf(route, cursor.link);
    int hasMoved = 0;
    int link;
    if (along(route, cursor.link, search->to) >= 0 || !passesGate(search, gate)) {
        return 0;
    }
    for (link = gate->firstArrival; link != CHICANE_NONE; link = route->links[link].nextArrival) {
        if (route->links[link].length > 0 && !isPastEnd(route, link, search->to)) {
            if (!goBackwards(search, steppedBack(route, cursor, link))) {
                reach(search, steppedBack(route, cursor, link));
            }
            hasMoved = 1;
        }
    }
    return hasMoved;
}

static int isAt(const ChicaneRoutePoint* gate, ChicanePoint point) {
    return squaredDistance(gate->position, point) <= squared(gate->reach + LEVEL_HEIGHT);
}

static int leapsBetween(const ChicaneRoute* route, int link, ChicanePoint from, ChicanePoint to) {
    return route->links[link].length == 0 && isAt(startOf(route, link), from) && isAt(endOf(route, link), to);
}

static int goThroughTeleporter(Search* search, ChicaneCursor cursor) {
    const ChicaneRoute* route = search->route;
    const ChicaneRoutePoint* gate = endOf(route, cursor.link);
    int link;
    for (link = startOf(route, cursor.link)->firstArrival; link != CHICANE_NONE; link = route->links[link].nextArrival) {
        const int earlier = startOf(route, link)->firstArrival;
        if (leapsBetween(route, link, search->to, search->from) && earlier != CHICANE_NONE) {
            reachArms(search, steppedBack(route, steppedBack(route, cursor, link), earlier));
            return 1;
        }
    }
    /* A frame may take the racer through the gate and the teleporter at once. */
    for (link = gate->firstLink; link < gate->firstLink + gate->linkCount; ++link) {
        if (leapsBetween(route, link, search->from, search->to)) {
            cursor = steppedOn(route, cursor, link);
            break;
        }
    }
    if (!leapsBetween(route, cursor.link, search->from, search->to)) {
        return 0;
    }
    gate = endOf(route, cursor.link);
    reachArms(search, steppedOn(route, cursor, gate->linkCount > 0 ? gate->firstLink : cursor.link));
    return 1;
}

/* To the nearest of the links behind, and never a whole lap. */
static void goToRespawn(Search* search, ChicaneCursor cursor) {
    const ChicaneRoute* route = search->route;
    const int firstLink = cursor.link;
    ChicaneCursor nearest = cursor;
    int count;
    for (count = 0; count < MOST_LINKS_BACK; ++count) {
        const int link = startOf(route, cursor.link)->firstArrival;
        if (link == CHICANE_NONE || link == firstLink) {
            break;
        }
        cursor = steppedBack(route, cursor, link);
        if (distanceToLink(route, link, search->to) < distanceToLink(route, nearest.link, search->to)) {
            nearest = cursor;
        }
    }
    reachArms(search, nearest);
}

/* Keeps the cursors that the racer may still be on, nearest first. */
static void keepNearest(Search* search, ChicaneTracker* tracker) {
    int distances[MOST_CANDIDATES];
    int limit = 0;
    int index;
    for (index = 0; index < search->count; ++index) {
        distances[index] = search->count > 1 ? distanceToLink(search->route, search->reached[index].link, search->to) : 0;
    }
    for (tracker->cursorCount = 0; tracker->cursorCount < CHICANE_CURSORS && search->count > 0;) {
        int nearest = 0;
        for (index = 1; index < search->count; ++index) {
            nearest = distances[index] < distances[nearest] ? index : nearest;
        }
        if (tracker->cursorCount == 0) {
            limit = distances[nearest] + ARM_GIVE_UP_DISTANCE;
        } else if (distances[nearest] > limit) {
            break;
        }
        tracker->cursors[tracker->cursorCount++] = search->reached[nearest];
        search->reached[nearest] = search->reached[--search->count];
        distances[nearest] = distances[search->count];
    }
    tracker->position = search->to;
}

static void beginSearch(Search* search, const ChicaneTracker* tracker, ChicanePoint position, int isOnGround) {
    search->route = tracker->route;
    search->from = tracker->position;
    search->to = position;
    search->isOnGround = isOnGround;
    search->gatesLeft = MOST_GATES_IN_A_MOVE;
    search->count = 0;
}

void chicaneStartTracker(ChicaneTracker* tracker, const ChicaneRoute* route, ChicanePoint position) {
    ChicaneCursor cursor = {0, 0};
    Search search;
    int link;
    for (link = 1; link < route->linkCount; ++link) {
        if (distanceToLink(route, link, position) < distanceToLink(route, cursor.link, position)) {
            cursor.link = link;
        }
    }
    cursor.lap = route->finish == 0 && route->links[cursor.link].from != 0 ? -1 : 0;
    tracker->route = route;
    tracker->position = position;
    beginSearch(&search, tracker, position, 1);
    reachArms(&search, cursor);
    keepNearest(&search, tracker);
}

void chicaneTrack(ChicaneTracker* tracker, ChicanePoint position, int isOnGround) {
    const int hasLeapt = squaredDistance(tracker->position, position) > squared(LONGEST_MOVE);
    Search search;
    int index;
    beginSearch(&search, tracker, position, isOnGround);
    for (index = 0; index < tracker->cursorCount; ++index) {
        const ChicaneCursor cursor = tracker->cursors[index];
        if (hasLeapt) {
            if (goThroughTeleporter(&search, cursor)) {
                break;
            }
        } else if (!goForwards(&search, cursor) && !goBackwards(&search, cursor)) {
            reach(&search, cursor);
        }
    }
    if (search.count == 0) {
        goToRespawn(&search, tracker->cursors[0]);
    }
    keepNearest(&search, tracker);
}

int chicaneLapsDone(const ChicaneTracker* tracker) {
    return tracker->cursors[0].lap > 0 ? tracker->cursors[0].lap : 0;
}

int chicaneCurrentSegment(const ChicaneTracker* tracker) {
    const ChicaneRoute* route = tracker->route;
    const ChicaneLink* link = &route->links[tracker->cursors[0].link];
    int distance = link->fromDistance;
    int first = 0;
    int last = route->segmentCount - 1;
    if (link->length > 0) {
        /* In 256ths, so that the product fits. */
        const int share = alongWithin(route, tracker->cursors[0].link, tracker->position) * 256 / link->length;
        distance += (link->toDistance - link->fromDistance) * share / 256;
    }
    if (route->finish == 0) {
        distance %= route->segmentEnds[last];
    }
    while (first < last) {
        const int middle = (first + last) / 2;
        if (distance < route->segmentEnds[middle]) {
            last = middle;
        } else {
            first = middle + 1;
        }
    }
    return first;
}

void chicaneStartStreamer(ChicaneStreamer* streamer, const ChicaneRoute* route, ChicaneSegmentCallback spawn,
                          ChicaneSegmentCallback remove, void* context) {
    int slot;
    streamer->route = route;
    streamer->spawn = spawn;
    streamer->remove = remove;
    streamer->context = context;
    for (slot = 0; slot < CHICANE_RESIDENT_SEGMENTS; ++slot) {
        streamer->resident[slot] = CHICANE_NONE;
    }
}

/* -1 if it is not among them. */
static int placeAmong(const unsigned short* segments, int segment) {
    int place = CHICANE_RESIDENT_SEGMENTS - 1;
    while (place >= 0 && segments[place] != segment) {
        --place;
    }
    return place;
}

/* Past an end of an open route, it is the segment itself. */
static int neighbour(const ChicaneRoute* route, int segment, int step) {
    if (route->finish == 0) {
        return (segment + step + route->segmentCount) % route->segmentCount;
    }
    return segment + step >= 0 && segment + step < route->segmentCount ? segment + step : segment;
}

void chicaneStream(ChicaneStreamer* streamer, int segment) {
    unsigned short wanted[CHICANE_RESIDENT_SEGMENTS];
    int index;
    wanted[0] = segment;
    wanted[1] = neighbour(streamer->route, segment, 1);
    wanted[2] = neighbour(streamer->route, segment, -1);
    for (index = 0; index < CHICANE_RESIDENT_SEGMENTS; ++index) {
        const int old = streamer->resident[index];
        if (old != CHICANE_NONE && placeAmong(wanted, old) < 0) {
            streamer->resident[index] = CHICANE_NONE;
            if (streamer->remove) {
                streamer->remove(streamer->context, old, index);
            }
        }
    }
    for (index = 0; index < CHICANE_RESIDENT_SEGMENTS; ++index) {
        if (placeAmong(streamer->resident, wanted[index]) < 0) {
            const int slot = placeAmong(streamer->resident, CHICANE_NONE);
            streamer->resident[slot] = wanted[index];
            if (streamer->spawn) {
                streamer->spawn(streamer->context, wanted[index], slot);
            }
            return;
        }
    }
}
