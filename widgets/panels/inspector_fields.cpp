#include "widgets/panels/inspector_fields.h"

#include "core/edits/object_edits.h"
#include "core/edits/route_edits.h"

namespace chicane {
namespace {

constexpr Range anyHeading{-360, 360};

/// Builds the fields of one object, each of which puts a changed copy of it into the track.
template <typename Object>
class ObjectFields {
public:
    ObjectFields(Track track, Object object) : m_track(std::move(track)), m_object(std::move(object)) {}

    Fields fields;

    template <typename Value, typename Change>
    Field::Edit<Value> edit(Change change) const {
        return [track = m_track, object = m_object, change](Value value) {
            Object changed = object;
            change(changed, value);
            return putObject(track, std::move(changed));
        };
    }

    template <typename Change>
    void number(const QString& label, const QString& unit, Range range, double value, Change change) {
        fields.push_back({label, Field::Number{value, unit, range, 2, edit<double>(change)}});
    }

    void member(const QString& label, const QString& unit, Range range, double Object::* value) {
        number(label, unit, range, m_object.*value, [value](Object& object, double typed) { object.*value = typed; });
    }

    /// `positionOf` gives a reference to the position within an object.
    template <typename PositionOf>
    void position(PositionOf positionOf) {
        const std::array labels{"X", "Y (up)", "Z"};
        for (int axis = 0; axis < 3; ++axis) {
            number(labels[axis], "u", axis == 1 ? heightRange : coordinateRange, positionOf(m_object)[axis],
                   [=](Object& object, double typed) { positionOf(object)[axis] = typed; });
        }
    }

private:
    Track m_track;
    Object m_object;
};

Fields waypointFields(const Track& track, const Waypoint& waypoint) {
    ObjectFields form(track, waypoint);
    form.fields.push_back({"Waypoint"});
    form.position([](Waypoint& object) -> Vec3& { return object.position; });
    form.member("Gate width", "u", gateWidthRange, &Waypoint::width);
    form.fields.push_back(
        {"Race starts here", Field::Flag{track.race.start == waypoint.id, [track, id = waypoint.id](bool starts) {
                                             RaceRules race = track.race;
                                             race.start = starts ? id : "";
                                             return setRaceRules(track, race);
                                         }}});
    form.fields.push_back(
        {"Delete Waypoint", Field::Button{[track, id = waypoint.id] { return removeWaypoint(track, id); }}});
    return form.fields;
}

Fields rampFields(const Track& track, const Ramp& ramp) {
    ObjectFields form(track, ramp);
    form.fields.push_back({"Ramp"});
    form.position([](Ramp& object) -> Vec3& { return object.position; });
    form.member("Heading", "°", anyHeading, &Ramp::headingDegrees);
    form.member("Length", "u", rampSizeRange, &Ramp::length);
    form.member("Width", "u", rampSizeRange, &Ramp::width);
    form.member("Height", "u", rampSizeRange, &Ramp::height);
    form.fields.push_back({"Delete Ramp", Field::Button{[track, id = ramp.id] { return removeRamp(track, id); }}});
    return form.fields;
}

/// A velocity as a designer thinks of it.
struct Aim {
    double speed;
    double headingDegrees;
    double climbDegrees;

    static Aim of(const Vec3& velocity) {
        return {glm::length(velocity), chicane::headingDegrees(velocity),
                portable::atan2(velocity.y, glm::length(flat(velocity))) * 180 / pi};
    }

    Vec3 velocity() const {
        return (headingVector(headingDegrees) * portable::cosDegrees(climbDegrees) +
                up * portable::sinDegrees(climbDegrees)) *
               speed;
    }
};

void addPointFields(ObjectFields<Beam>& form, const Beam& beam, std::size_t index) {
    form.fields.push_back({QString("Point %1 of %2").arg(index + 1).arg(beam.points.size())});
    const Aim aim = Aim::of(beam.points[index].velocity);
    const auto addAim = [&](const QString& label, const QString& unit, Range range, double Aim::* part) {
        form.number(label, unit, range, aim.*part, [=](Beam& object, double typed) {
            Aim changed = aim;
            changed.*part = typed;
            object.points[index].velocity = changed.velocity();
        });
    };
    addAim("Speed", "u/s", beamSpeedRange, &Aim::speed);
    addAim("Heading", "°", anyHeading, &Aim::headingDegrees);
    addAim("Climb", "°", {-90, 90}, &Aim::climbDegrees);
    form.position([index](Beam& object) -> Vec3& { return object.points[index].position; });
}

Fields beamFields(const Track& track, const Beam& beam, std::size_t point) {
    ObjectFields form(track, beam);
    form.fields.push_back({"Beam"});
    form.member("Radius", "u", beamRadiusRange, &Beam::radius);
    form.member("Grip", "/s", beamGripRange, &Beam::grip);
    form.fields.push_back({"Closed loop", Field::Flag{beam.closed, form.edit<bool>([](Beam& object, bool closed) {
                                                          object.closed = closed;
                                                      })}});
    if (!beam.points.empty()) {
        addPointFields(form, beam, std::min(point, beam.points.size() - 1));
    }
    form.fields.push_back({"Delete Beam", Field::Button{[track, id = beam.id] { return removeBeam(track, id); }}});
    return form.fields;
}

QString textOf(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

void addCarFields(Fields& fields, const Track& track) {
    const auto change = [track](auto&& tune) {
        CarChoice car = track.car;
        tune(car);
        return setCar(track, car);
    };
    const auto choosePreset = [change](int index) {
        return change([=](CarChoice& car) {
            car.preset = static_cast<CarPreset>(index);
            car.spec = specOf(car.preset);
        });
    };
    const auto chooseDrive = [change](int index) {
        return change([=](CarChoice& car) { car.spec.drive = static_cast<Drive>(index); });
    };
    const CarChoice& chosen = track.car;
    fields.push_back({"Car"});
    fields.push_back(
        {"Preset", Field::Choice{static_cast<int>(chosen.preset), {"Rally", "Hatch", "Muscle"}, choosePreset}});
    fields.push_back({"Drive", Field::Choice{static_cast<int>(chosen.spec.drive),
                                             {"Front wheels", "Rear wheels", "All wheels"},
                                             chooseDrive}});
    for (const CarSetting& setting : carSettings) {
        const auto tune = [change, setting](double value) {
            return change([&](CarChoice& car) { car.spec.*setting.value = value; });
        };
        fields.push_back({textOf(setting.label), Field::Number{chosen.spec.*setting.value,
                                                               textOf(setting.unit),
                                                               {setting.least, setting.most},
                                                               setting.decimals,
                                                               tune}});
    }
    fields.push_back({"Reset to the Preset", Field::Button{[choosePreset, index = static_cast<int>(chosen.preset)] {
                          return choosePreset(index);
                      }}});
}

Fields trackFields(const Track& track) {
    const auto rename = [track](const QString& name) -> Result<Track> {
        Track renamed = track;
        renamed.name = name.toStdString();
        return renamed;
    };
    const auto setMode = [track](int mode) {
        RaceRules race = track.race;
        race.mode = static_cast<RaceMode>(mode);
        return setRaceRules(track, race);
    };
    const auto setLaps = [track](double laps) {
        RaceRules race = track.race;
        race.laps = static_cast<int>(laps);
        return setRaceRules(track, race);
    };
    Fields fields{{"Track"},
                  {"Name", Field::Text{QString::fromStdString(track.name), rename}},
                  {"Mode", Field::Choice{static_cast<int>(track.race.mode), {"Circuit", "Sprint", "Fetch"}, setMode}}};
    if (track.race.mode == RaceMode::Circuit) {
        fields.push_back({"Laps", Field::Number{static_cast<double>(track.race.laps), "", {1, maxLaps}, 0, setLaps}});
    }
    addCarFields(fields, track);
    return fields;
}

} // namespace

Fields fieldsOf(const Track& track, const Selection& selection) {
    if (const Waypoint* waypoint = track.waypoints.find(selection.id);
        waypoint != nullptr && selection.kind == Selection::Kind::Waypoint) {
        return waypointFields(track, *waypoint);
    }
    if (const Ramp* ramp = track.ramps.find(selection.id); ramp != nullptr && selection.kind == Selection::Kind::Ramp) {
        return rampFields(track, *ramp);
    }
    if (const Beam* beam = track.beams.find(selection.id); beam != nullptr && selection.kind == Selection::Kind::Beam) {
        return beamFields(track, *beam, selection.point);
    }
    return trackFields(track);
}

} // namespace chicane
