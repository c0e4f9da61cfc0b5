#include "ChicaneRuntime.h"

/* These follow the rules of Chicane's simulation. All are in pixels. */
#define LONGEST_MOVE 40
#define ARM_GIVE_UP_DISTANCE 60
#define LEVEL_HEIGHT 17
#define HIGHEST_JUMP 120
#define DEEPEST_DIP 6
#define CHASSIS_HALF_HEIGHT 2

#define MOST_GATES_IN_A_MOVE 16
#define MOST_LINKS_BACK 64
#define MOST_CANDIDATES 8
#define MOST_SLIDES 3
#define FAR_AWAY 26000

typedef struct Search {
    const ChicaneRoute* route;
    ChicanePoint from, to;
    int isOnGround;
    int gatesLeft;
    ChicaneCursor reached[MOST_CANDIDATES];
    int count;
} Search;

/* So that a sum of three fits, whatever is further than FAR_AWAY counts as that far. */
static int squared(int value) {
    return value > FAR_AWAY || value < -FAR_AWAY ? FAR_AWAY * FAR_AWAY : value * value;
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
        root += (root + bit) * (root + bit) <= value ? bit : 0;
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

/* A racer may turn from one arm into another just where they part or meet, without passing the gate there. */
static void reachNearerArms(Search* search, ChicaneCursor cursor) {
    const ChicaneRoute* route = search->route;
    const ChicaneRoutePoint* start = startOf(route, cursor.link);
    const int firstArrival = endOf(route, cursor.link)->firstArrival;
    int distance;
    reach(search, cursor);
    if (start->linkCount == 1 && route->links[firstArrival].nextArrival == CHICANE_NONE) {
        return;
    }
    distance = distanceToLink(route, cursor.link, search->to);
    for (cursor.link = start->firstLink; cursor.link < start->firstLink + start->linkCount; ++cursor.link) {
        if (distanceToLink(route, cursor.link, search->to) < distance) {
            reach(search, cursor);
        }
    }
    for (cursor.link = firstArrival; cursor.link != CHICANE_NONE; cursor.link = route->links[cursor.link].nextArrival) {
        if (distanceToLink(route, cursor.link, search->to) < distance) {
            reach(search, cursor);
        }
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
            reachNearerArms(&search, cursor);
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
        /* In 16384ths and in two parts, so that the products fit. */
        const int share = alongWithin(route, tracker->cursors[0].link, tracker->position) * CHICANE_UNIT / link->length;
        const int span = link->toDistance - link->fromDistance;
        distance += span / CHICANE_UNIT * share + (span % CHICANE_UNIT * share + CHICANE_UNIT / 2) / CHICANE_UNIT;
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
    streamer->framesToWait = 0;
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
            streamer->framesToWait = CHICANE_FREEING_FRAMES;
            if (streamer->remove) {
                streamer->remove(streamer->context, old, index);
            }
        }
    }
    if (streamer->framesToWait > 0) {
        --streamer->framesToWait;
        return;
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

/* Its sign says which side of the line from `first` to `second` the point is on. */
static int sideOf(ChicanePoint first, ChicanePoint second, ChicanePoint point) {
    return (second.x - first.x) * (point.z - first.z) - (second.z - first.z) * (point.x - first.x);
}

static int areApart(int first, int second) {
    return (first <= 0 && second >= 0) || (first >= 0 && second <= 0);
}

/* In sixteenths of a pixel, from the nearest place at the wall's foot. */
static ChicanePoint offsetFrom(const ChicaneWall* wall, ChicanePoint point) {
    const int whole = flatSquaredDistance(wall->from, wall->to) + 1;
    int part = (point.x - wall->from.x) * (wall->to.x - wall->from.x) +
               (point.z - wall->from.z) * (wall->to.z - wall->from.z);
    part = part < 0 ? 0 : part;
    part = part > whole ? whole : part;
    point.x = 16 * (point.x - wall->from.x) - 16 * (wall->to.x - wall->from.x) * part / whole;
    point.y = 16 * (point.y - wall->from.y) - 16 * (wall->to.y - wall->from.y) * part / whole;
    point.z = 16 * (point.z - wall->from.z) - 16 * (wall->to.z - wall->from.z) * part / whole;
    return point;
}

/* Whether both of the first two are over `radius` beyond both of the last two. */
static int isClear(int from, int to, int first, int second, int radius) {
    const int least = (first < second ? first : second) - radius;
    const int most = (first < second ? second : first) + radius;
    return (from < least && to < least) || (from > most && to > most);
}

static int blocks(const ChicaneWall* wall, ChicanePoint from, ChicanePoint to, int radius) {
    /* Whole pixels can leave a racer that has slid along a wall this many sixteenths too near. */
    const int rounding = 12;
    ChicanePoint before, after;
    int gap;
    if (isClear(from.x, to.x, wall->from.x, wall->to.x, radius) ||
        isClear(from.z, to.z, wall->from.z, wall->to.z, radius)) {
        return 0;
    }
    before = offsetFrom(wall, from);
    after = offsetFrom(wall, to);
    if (after.y > 16 * DEEPEST_DIP || after.y < -16 * (wall->height + CHASSIS_HALF_HEIGHT)) {
        return 0;
    }
    if (sideOf(wall->from, wall->to, from) != 0 &&
        areApart(sideOf(wall->from, wall->to, from), sideOf(wall->from, wall->to, to)) &&
        areApart(sideOf(from, to, wall->from), sideOf(from, to, wall->to))) {
        return 1;
    }
    gap = squared(after.x) + squared(after.z);
    return gap < squared(16 * radius - rounding) && gap < squared(before.x) + squared(before.z);
}

/* Among the walls of the racer's segment and those beside it, which are the ones that are drawn. */
static const ChicaneWall* wallInWay(const ChicaneTracker* tracker, int segment, ChicanePoint to, int radius) {
    const ChicaneRoute* route = tracker->route;
    int step;
    for (step = -1; step <= 1; ++step) {
        const int own = neighbour(route, segment, step);
        const ChicaneWall* wall = route->walls + (own == 0 ? 0 : route->wallEnds[own - 1]);
        for (; wall < route->walls + route->wallEnds[own]; ++wall) {
            if (blocks(wall, tracker->position, to, radius)) {
                return wall;
            }
        }
    }
    return 0;
}

static int roundedQuotient(int value, int divisor) {
    return (value + (value < 0 ? -divisor : divisor) / 2) / divisor;
}

int chicaneStopAtWalls(const ChicaneTracker* tracker, ChicanePoint* position, int radius) {
    const int segment = chicaneCurrentSegment(tracker);
    int slides;
    for (slides = 0;; ++slides) {
        const ChicaneWall* wall = wallInWay(tracker, segment, *position, radius);
        int whole, push;
        if (!wall) {
            return slides > 0;
        }
        whole = flatSquaredDistance(wall->from, wall->to);
        if (slides == MOST_SLIDES || whole == 0) {
            position->x = tracker->position.x;
            position->z = tracker->position.z;
            return 1;
        }
        /* Square to the wall, until it is `radius` from it on the side that it came from. */
        push = squareRoot(whole * radius * radius);
        push = sideOf(wall->from, wall->to, tracker->position) < 0 ? -push : push;
        push -= sideOf(wall->from, wall->to, *position);
        position->x -= roundedQuotient((wall->to.z - wall->from.z) * push, whole);
        position->z += roundedQuotient((wall->to.x - wall->from.x) * push, whole);
    }
}
