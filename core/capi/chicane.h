/* Chicane's runtime, for C and for any language that can call C. docs/c-interface.md is its guide.
 *
 * Units: right-handed, y up, and three units (u) to a metre. Times are in seconds and speeds in u/s. A thing's own +z
 * is its front and its +x its left. Indexes count from 0, and -1 means none. Texts are UTF-8.
 *
 * A level never changes, so any number of threads and races may share it. A race or a snapshot is for one thread at a
 * time. Texts and arrays that a level hands out last until it is destroyed. */
#ifndef CHICANE_H
#define CHICANE_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size,cppcoreguidelines-macro-usage): C */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CHICANE_TICKS_PER_SECOND 120
#define CHICANE_MAX_RACERS 4

typedef struct chicane_level chicane_level;
typedef struct chicane_race chicane_race;
typedef struct chicane_snapshot chicane_snapshot;

/* A function that takes one fills it in when it fails. The pointer may be NULL. */
typedef struct chicane_error {
    char text[512];
} chicane_error;

typedef struct chicane_vec3 {
    double x, y, z;
} chicane_vec3;

typedef struct chicane_quat {
    double x, y, z, w;
} chicane_quat;

typedef struct chicane_transform {
    chicane_vec3 position;
    chicane_quat rotation;
} chicane_transform;

/* It rises whenever the same inputs on the same level would end in another state. */
int32_t chicane_simulation_version(void);

/* ---- Levels ---- */

/* From the bytes of a level.bin, which are not needed afterwards. Returns NULL if it fails. */
chicane_level* chicane_level_load(const void* bytes, size_t size, chicane_error* error);
/* From a level.bin on disk. */
chicane_level* chicane_level_load_file(const char* path, chicane_error* error);
/* From the bytes of a Switch pack, and a path in it such as "tracks/01_name/level.bin". */
chicane_level* chicane_level_load_romfs(const void* bytes, size_t size, const char* path, chicane_error* error);
/* Races that were started on it go on working. NULL is allowed, as for every destroy function. */
void chicane_level_destroy(chicane_level* level);

const char* chicane_level_name(const chicane_level* level);

typedef struct chicane_vertex {
    float position[3];
    float normal[3];
    float uv[2];
} chicane_vertex;

typedef struct chicane_mesh {
    const chicane_vertex* vertices;
    const uint32_t* indices; /* Three to a triangle, anticlockwise from outside. */
    const uint8_t* texels;   /* Red, green, blue and glow, row by row from v = 0. Do not smooth them. */
    int32_t vertex_count;
    int32_t index_count;
    int32_t texture_width;
    int32_t texture_height;
    bool translucent; /* A sheet of light, seen from both sides. Its glow is its opacity. */
} chicane_mesh;

/* Functions that fill in a struct return false, and leave it alone, if an index is out of range. */
int32_t chicane_level_mesh_count(const chicane_level* level);
bool chicane_level_mesh(const chicane_level* level, int32_t index, chicane_mesh* mesh);

/* A run of a mesh's triangles that are drawn alike. Only a mesh from a designer's model file has more than one. */
typedef struct chicane_mesh_part {
    const uint8_t* opacity; /* Of each texel of the mesh, or null if all are opaque. */
    int32_t first_index;
    int32_t index_count;
    bool two_sided;
    bool blended; /* If not, cut out the texels whose opacity is under 128. */
} chicane_mesh_part;

bool chicane_level_mesh_part(const chicane_level* level, int32_t mesh, int32_t index, chicane_mesh_part* part);

/* A mesh where it stands. */
typedef struct chicane_instance {
    chicane_transform transform;
    int32_t mesh;
} chicane_instance;

/* The scenery, which never moves. Objects, cars and loose props are not among these. */
int32_t chicane_level_instance_count(const chicane_level* level);
bool chicane_level_instance(const chicane_level* level, int32_t index, chicane_instance* instance);

typedef enum chicane_shape {
    CHICANE_SHAPE_POINT,
    CHICANE_SHAPE_BOX,    /* It stands on the object's position. */
    CHICANE_SHAPE_SPHERE, /* Its middle is at the object's position. */
    CHICANE_SHAPE_PATH
} chicane_shape;

typedef enum chicane_effect {
    CHICANE_EFFECT_NONE,
    CHICANE_EFFECT_TRIGGER,
    CHICANE_EFFECT_PICKUP,
    CHICANE_EFFECT_BOOST,
    CHICANE_EFFECT_SLOW,
    CHICANE_EFFECT_RESPAWN,
    CHICANE_EFFECT_SOLID,
    CHICANE_EFFECT_LIGHT
} chicane_effect;

/* An object of one of the designer's types, or any other that has a name or properties. */
typedef struct chicane_object {
    const char* id;
    const char* name; /* No text is ever NULL, but this one and the next two may be empty. */
    const char* type;
    const char* model;           /* "set/name" */
    const chicane_vec3* points;  /* Along a path, evenly spaced, in the world. */
    chicane_transform transform; /* Where the designer put it. */
    chicane_vec3 size;           /* Width, height and length. Each is a sphere's diameter. */
    int32_t point_count;
    int32_t shape;  /* A chicane_shape. */
    int32_t effect; /* A chicane_effect. */
    int32_t mesh;   /* -1 if it is not seen in a race, or is part of the scenery. */
} chicane_object;

int32_t chicane_level_object_count(const chicane_level* level);
bool chicane_level_object(const chicane_level* level, int32_t index, chicane_object* object);
/* The index of the object with this id, which is how a link is followed. */
int32_t chicane_level_find_object(const chicane_level* level, const char* id);

typedef enum chicane_property_type {
    CHICANE_PROPERTY_FLAG,    /* `number` is 0 or 1. */
    CHICANE_PROPERTY_INTEGER, /* In `number`. */
    CHICANE_PROPERTY_NUMBER,
    CHICANE_PROPERTY_TEXT,
    CHICANE_PROPERTY_COLOUR, /* `text` is "#rrggbb", and `number` is 0xRRGGBB. */
    CHICANE_PROPERTY_CHOICE, /* `text` is the choice, and `number` its place in the list. */
    CHICANE_PROPERTY_LINK    /* `text` is an id, and `number` that object's index. */
} chicane_property_type;

typedef struct chicane_property {
    const char* name;
    const char* text;
    const char* unit;
    double number;
    int32_t type; /* A chicane_property_type. */
} chicane_property;

/* Pass this as the object for the properties of the track itself. */
#define CHICANE_TRACK (-1)

/* An object has every property of its type, with the defaults filled in. They are in the order of their names. */
int32_t chicane_level_property_count(const chicane_level* level, int32_t object);
bool chicane_level_property(const chicane_level* level, int32_t object, int32_t index, chicane_property* property);
bool chicane_level_find_property(const chicane_level* level, int32_t object, const char* name,
                                 chicane_property* property);

typedef enum chicane_surface {
    CHICANE_SURFACE_ROAD,
    CHICANE_SURFACE_GRASS,
    CHICANE_SURFACE_DIRT,
    CHICANE_SURFACE_ICE,
    CHICANE_SURFACE_SAND,
    CHICANE_SURFACE_ROCK,
    CHICANE_SURFACE_SNOW,
    CHICANE_SURFACE_MAGNETIC
} chicane_surface;

typedef struct chicane_hit {
    chicane_vec3 position;
    chicane_vec3 normal;
    double distance;
    int32_t surface; /* A chicane_surface. */
} chicane_hit;

/* The first thing that a car would meet within `limit` of the origin, of those that never move. The direction may
 * have any length but 0. Returns whether there is one. */
bool chicane_level_cast_ray(const chicane_level* level, chicane_vec3 origin, chicane_vec3 direction, double limit,
                            chicane_hit* hit);

/* ---- Races ---- */

typedef enum chicane_driver {
    CHICANE_DRIVER_PLAYER,
    CHICANE_DRIVER_NOVICE,
    CHICANE_DRIVER_CLUB,
    CHICANE_DRIVER_ACE
} chicane_driver;

/* Begin with chicane_default_setup(). */
typedef struct chicane_setup {
    uint64_t seed;                       /* Varies the computer drivers' choices. */
    int32_t racers;                      /* From 1 to CHICANE_MAX_RACERS. */
    int32_t laps;                        /* Up to 99, or 0 for the level's own. */
    int32_t drivers[CHICANE_MAX_RACERS]; /* Each a chicane_driver. */
} chicane_setup;

/* Four aces, over the level's own laps. */
chicane_setup chicane_default_setup(void);

/* Lines the racers up on the grid. With a NULL setup it takes the default. Returns NULL if it fails. */
chicane_race* chicane_race_start(const chicane_level* level, const chicane_setup* setup, chicane_error* error);
void chicane_race_destroy(chicane_race* race);

typedef struct chicane_input {
    double throttle; /* 1 is full ahead. -1 brakes, and then reverses. */
    double steer;    /* 1 is full right, and -1 full left. */
    bool handbrake;
    bool respawn;
} chicane_input;

/* A player's car keeps its input until it is given another. */
bool chicane_race_set_input(chicane_race* race, int32_t racer, chicane_input input);
/* Advances the race by one tick. It allocates nothing. */
void chicane_race_step(chicane_race* race);

uint32_t chicane_race_tick(const chicane_race* race);
/* Whether every racer has finished. */
bool chicane_race_finished(const chicane_race* race);
/* The same on every 64-bit processor, for the same level, setup and inputs. */
uint64_t chicane_race_hash(const chicane_race* race);

typedef struct chicane_car {
    chicane_transform transform; /* Of the middle of its body, which is 6 x 4 x 12.8 u. */
    chicane_vec3 velocity;
    chicane_transform wheels[4]; /* Front left, front right, rear left, rear right. */
    double speed;                /* Forwards. */
    double rpm;
    int32_t gear;  /* -1 is reverse. */
    int32_t place; /* From 1. */
    int32_t laps_done;
    int32_t respawns;
    int32_t score; /* In fetch. */
    int32_t body_mesh;
    int32_t wheel_mesh;
    bool grounded;
    bool finished;
} chicane_car;

int32_t chicane_race_car_count(const chicane_race* race);
bool chicane_race_car(const chicane_race* race, int32_t racer, chicane_car* car);

/* Whether it has been driving against the route for half a second. */
bool chicane_race_wrong_way(const chicane_race* race, int32_t racer);

typedef struct chicane_prize {
    chicane_vec3 position; /* Of its middle. */
    int32_t carrier;       /* The racer who has it, or -1 while it waits. */
} chicane_prize;

/* Returns false unless the level plays fetch. */
bool chicane_race_prize(const chicane_race* race, chicane_prize* prize);

typedef struct chicane_object_state {
    chicane_transform transform; /* Where it is now. */
    bool taken;                  /* A pickup that is gone for now. */
} chicane_object_state;

bool chicane_race_object(const chicane_race* race, int32_t object, chicane_object_state* state);

/* The props that cars knock about. */
int32_t chicane_race_loose_count(const chicane_race* race);
bool chicane_race_loose(const chicane_race* race, int32_t index, chicane_instance* instance);

/* A later release may add kinds, so pass over any that you do not know. */
typedef enum chicane_event_kind {
    CHICANE_EVENT_GATE,     /* `number` is the waypoint's index in the route. */
    CHICANE_EVENT_LAP,      /* `number` is how many are done. */
    CHICANE_EVENT_FINISH,   /* `number` is the racer's place. */
    CHICANE_EVENT_RESPAWN,  /* `object` is the zone that caused it, if one did. */
    CHICANE_EVENT_ENTER,    /* The car has begun to touch `object`, or has taken it if it is a pickup. */
    CHICANE_EVENT_LEAVE,    /* It touches `object` no longer. */
    CHICANE_EVENT_CRASH,    /* `speed` is how much the blow changed the car's. `object` may be a moving solid. */
    CHICANE_EVENT_TAKE_OFF, /* `speed` is the car's. */
    CHICANE_EVENT_LANDING,  /* `speed` is how fast it was falling. */
    CHICANE_EVENT_BOUNCE,   /* Off a force field. */
    CHICANE_EVENT_TELEPORT,
    CHICANE_EVENT_PRIZE, /* In fetch, it has picked the prize up. */
    CHICANE_EVENT_STEAL  /* In fetch, it has taken the prize from the racer that `number` gives. */
} chicane_event_kind;

typedef struct chicane_event {
    double speed;
    int32_t kind; /* A chicane_event_kind. */
    int32_t racer;
    int32_t object;
    int32_t number;
} chicane_event;

/* What happened in the last step. Read them before the next. */
int32_t chicane_race_event_count(const chicane_race* race);
bool chicane_race_event(const chicane_race* race, int32_t index, chicane_event* event);

/* ---- Snapshots ---- */

/* A copy of the whole race, with the players' inputs, for rewinding or rollback. */
chicane_snapshot* chicane_race_snapshot(const chicane_race* race);
/* The race then goes on exactly as it did. It fails if the snapshot was taken on another level. */
bool chicane_race_restore(chicane_race* race, const chicane_snapshot* snapshot, chicane_error* error);
void chicane_snapshot_destroy(chicane_snapshot* snapshot);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size,cppcoreguidelines-macro-usage) */

#endif
