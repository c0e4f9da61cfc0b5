/* One lap by a computer driver, counting the objects of one type that it takes or enters. */
#include <chicane.h>

#include <stdio.h>
#include <string.h>

/* A coin is worth its property "value", if it has one. */
static double value_of(const chicane_level* level, int32_t object) {
    chicane_property value;
    return chicane_level_find_property(level, object, "value", &value) ? value.number : 1;
}

static bool has_type(const chicane_level* level, int32_t index, const char* type) {
    chicane_object object;
    return chicane_level_object(level, index, &object) && strcmp(object.type, type) == 0;
}

int main(int argc, char** argv) {
    if (argc != 2 && argc != 3) {
        fputs("Usage: count_coins tracks/01_name/level.bin [TYPE]\n", stderr);
        return 2;
    }
    const char* type = argc == 3 ? argv[2] : "coin";

    chicane_error error;
    chicane_level* level = chicane_level_load_file(argv[1], &error);
    chicane_setup setup = chicane_default_setup();
    setup.racers = 1;
    setup.laps = 1;
    chicane_race* race = level == NULL ? NULL : chicane_race_start(level, &setup, &error);
    if (race == NULL) {
        fprintf(stderr, "%s\n", error.text);
        chicane_level_destroy(level);
        return 2;
    }

    int laid = 0;
    for (int32_t index = 0; index < chicane_level_object_count(level); ++index) {
        laid += has_type(level, index, type);
    }

    int taken = 0;
    double score = 0;
    const uint32_t last_tick = 30 * 60 * CHICANE_TICKS_PER_SECOND;
    while (!chicane_race_finished(race) && chicane_race_tick(race) < last_tick) {
        /* A game steps 120 times a second, after chicane_race_set_input for each player. */
        chicane_race_step(race);
        chicane_event event;
        for (int32_t index = 0; chicane_race_event(race, index, &event); ++index) {
            if (event.kind == CHICANE_EVENT_ENTER && has_type(level, event.object, type)) {
                taken += 1;
                score += value_of(level, event.object);
            }
        }
    }
    printf("%s: took %d of %d, worth %g, in %.2f s\n", chicane_level_name(level), taken, laid, score,
           (double)chicane_race_tick(race) / CHICANE_TICKS_PER_SECOND);

    const bool finished = chicane_race_finished(race);
    chicane_race_destroy(race);
    chicane_level_destroy(level);
    return finished ? 0 : 1;
}
