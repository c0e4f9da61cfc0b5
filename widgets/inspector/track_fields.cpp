#include "core/edits/objects/object_edits.h"
#include "core/edits/reference_edits.h"
#include "widgets/document/wording.h"
#include "widgets/inspector/inspector_fields.h"

namespace chicane {
namespace {

/// An edit that changes a copy of one part of the track, and hands that to `set`.
template <typename Value, typename Part, typename Alter>
Field::Edit<Value> editOf(Part Track::* part, Result<Track> (*set)(Track, Part), const Alter& change) {
    return [=](const Track& track, Value value) {
        Part changed = track.*part;
        change(changed, value);
        return set(track, changed);
    };
}

/// Only if there is anything to choose.
void addBodyFields(Fields& fields, const CarChoice& chosen, const Assets& assets) {
    std::vector<std::optional<TileRef>> bodies{std::nullopt};
    QStringList labels{"Built-in"};
    for (const CarBodyKind* kind : assets.allCars()) {
        bodies.emplace_back(kind->ref);
        labels.push_back(textOf(kind->label));
    }
    for (const std::optional<TileRef>& body : chosen.bodies) {
        if (body && std::ranges::count(bodies, body) == 0) {
            bodies.push_back(body);
            labels.push_back(textOf(body->name) + " (missing)");
        }
    }
    for (int racer = 0; racer < maxRacers && bodies.size() > 1; ++racer) {
        const auto choose = editOf<int>(
            &Track::car, setCar, [racer, bodies](CarChoice& car, int index) { car.bodies[racer] = bodies[index]; });
        const auto index = static_cast<int>(std::ranges::find(bodies, chosen.bodies[racer]) - bodies.begin());
        fields.push_back({QString("Body %1").arg(racer + 1), Field::Choice{index, labels, choose}});
    }
}

void addCarFields(Fields& fields, const CarChoice& chosen, const Assets& assets) {
    const auto choosePreset = editOf<int>(&Track::car, setCar, [](CarChoice& car, int index) {
        car.preset = static_cast<CarPreset>(index);
        car.spec = specOf(car.preset);
    });
    const auto chooseDrive =
        editOf<int>(&Track::car, setCar, [](CarChoice& car, int index) { car.spec.drive = static_cast<Drive>(index); });
    fields.push_back({"Car"});
    addBodyFields(fields, chosen, assets);
    fields.push_back({"Preset", Field::Choice{static_cast<int>(chosen.preset), labelsOf<CarPreset>(), choosePreset}});
    fields.push_back({"Drive", Field::Choice{static_cast<int>(chosen.spec.drive),
                                             {"Front wheels", "Rear wheels", "All wheels"},
                                             chooseDrive}});
    for (const CarSetting& setting : carSettings) {
        const auto tune = editOf<double>(&Track::car, setCar,
                                         [setting](CarChoice& car, double value) { car.spec.*setting.value = value; });
        fields.push_back({textOf(setting.label), Field::Number{chosen.spec.*setting.value,
                                                               textOf(setting.unit),
                                                               {setting.least, setting.most},
                                                               setting.decimals,
                                                               tune}});
    }
    fields.push_back({"Reset to the Preset", Field::Button{[choosePreset](const Track& track) {
                          return choosePreset(track, static_cast<int>(track.car.preset));
                      }}});
}

void addLightFields(Fields& fields, const Track& track) {
    const auto choosePreset = [](Track lit, int index) -> Result<Track> {
        if (index < static_cast<int>(Lighting::Count)) {
            lit.race.lighting = static_cast<Lighting>(index);
            lit.timeOfDay.reset();
        } else {
            lit.timeOfDay = lit.timeOfDay.value_or(hourOf(lit.race.lighting));
            lit.race.lighting = Lighting::Day;
        }
        return lit;
    };
    const auto setHour = [](Track lit, double hour) -> Result<Track> {
        lit.timeOfDay = hour;
        return lit;
    };
    // A blackout may come at any hour.
    const bool isPreset = !track.timeOfDay || track.race.lighting == Lighting::Blackout;
    fields.push_back({"Lighting", Field::Choice{static_cast<int>(isPreset ? track.race.lighting : Lighting::Count),
                                                labelsOf<Lighting>() << "By the clock", choosePreset}});
    fields.push_back({"Time of day", Field::Clock{track.timeOfDay.value_or(hourOf(track.race.lighting)), setHour}});
}

} // namespace

Fields trackFields(const Track& track, const Assets& assets, const std::string& nameInUse) {
    const auto rename = [](Track renamed, const QString& name) -> Result<Track> {
        renamed.name = name.toStdString();
        return renamed;
    };
    const auto setMode = editOf<int>(&Track::race, setRaceRules,
                                     [](RaceRules& race, int mode) { race.mode = static_cast<RaceMode>(mode); });
    const auto setLaps = editOf<double>(&Track::race, setRaceRules,
                                        [](RaceRules& race, double laps) { race.laps = static_cast<int>(laps); });
    Fields fields{{"Track"},
                  {"Name", Field::Text{textOf(nameInUse), rename}},
                  {"Mode", Field::Choice{static_cast<int>(track.race.mode), labelsOf<RaceMode>(), setMode}}};
    if (track.race.mode == RaceMode::Circuit) {
        fields.push_back({"Laps", Field::Number{static_cast<double>(track.race.laps), "", {1, maxLaps}, 0, setLaps}});
    }
    if (track.race.mode == RaceMode::Fetch) {
        const auto setRounds = editOf<double>(
            &Track::race, setRaceRules, [](RaceRules& race, double rounds) { race.rounds = static_cast<int>(rounds); });
        fields.push_back(
            {"Rounds", Field::Number{static_cast<double>(track.race.rounds), "", {1, maxRounds}, 0, setRounds}});
    }
    addLightFields(fields, track);
    if (const std::optional<ReferencePicture>& picture = track.reference) {
        const auto fade =
            editOf<double>(&Track::reference, setReference,
                           [](std::optional<ReferencePicture>& own, double percent) { own->opacity = percent / 100; });
        fields.push_back({"Picture's opacity", Field::Number{100 * picture->opacity, "%", {0, 100}, 0, fade}});
    }
    addTerrainFields(fields, track, assets);
    addPropertyFields(fields, {&track.properties}, [](const Track& edited, const auto& change) {
        Properties properties = edited.properties;
        change(properties);
        return setProperties(edited, properties);
    });
    addCarFields(fields, track.car, assets);
    return fields;
}

} // namespace chicane
