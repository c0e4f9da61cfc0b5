#include "widgets/panels/inspector_fields.h"

#include "core/edits/beam_edits.h"
#include "core/edits/object_edits.h"
#include "widgets/shell/wording.h"

namespace chicane {
namespace {

constexpr Range anyHeading{-360, 360};

using Refs = std::shared_ptr<const std::set<ObjectRef>>;

/// Builds the fields that the selected objects of one type share.
template <typename Object>
class ObjectFields {
public:
    ObjectFields(Fields& fields, std::vector<const Object*> objects, Refs refs)
        : m_fields(fields), m_objects(std::move(objects)), m_refs(std::move(refs)) {}

    const std::vector<const Object*>& objects() const { return m_objects; }
    void add(Field field) { m_fields.push_back(std::move(field)); }

    /// `get` takes an object, and `set` an object and the value.
    template <typename Get, typename Set>
    void number(const QString& label, const QString& unit, Range range, Get get, Set set) {
        // What the field would show alike counts as alike.
        const auto shown = [&](const Object& object) { return std::round(get(object) * 100); };
        add({label, Field::Number{get(*m_objects.front()), unit, range, 2, edit<double>(set)}, differIn(shown)});
    }

    void member(const QString& label, const QString& unit, Range range, double Object::* value) {
        number(label, unit, range, std::mem_fn(value),
               [value](Object& object, double typed) { object.*value = typed; });
    }

    void flag(const QString& label, bool Object::* value) {
        add({label, Field::Flag{m_objects.front()->*value, edit<bool>([value](Object& object, bool on) {
                                    object.*value = on;
                                })},
             differIn(std::mem_fn(value))});
    }

    template <typename Enum>
    void choice(const QString& label, Enum Object::* value) {
        const auto choose = edit<int>([value](Object& object, int index) { object.*value = static_cast<Enum>(index); });
        add({label, Field::Choice{static_cast<int>(m_objects.front()->*value), labelsOf<Enum>(), choose},
             differIn(std::mem_fn(value))});
    }

    /// `positionOf` gives a reference to the position within an object.
    template <typename PositionOf>
    void position(PositionOf positionOf) {
        const std::array labels{"X", "Y (up)", "Z"};
        for (int axis = 0; axis < 3; ++axis) {
            number(
                labels[axis], "u", axis == 1 ? heightRange : coordinateRange,
                [=](const Object& object) { return positionOf(object)[axis]; },
                [=](Object& object, double typed) { positionOf(object)[axis] = typed; });
        }
    }

private:
    template <typename Value, typename Set>
    Field::Edit<Value> edit(Set set) const {
        return [refs = m_refs, set](const Track& track, Value value) {
            return changeEach<Object>(track, *refs, [&](Object& object) { set(object, value); });
        };
    }

    template <typename Get>
    bool differIn(const Get& get) const {
        return std::ranges::any_of(m_objects,
                                   [&](const Object* object) { return get(*object) != get(*m_objects.front()); });
    }

    Fields& m_fields;
    std::vector<const Object*> m_objects;
    Refs m_refs;
};

void addOwnFields(ObjectFields<Waypoint>& form, const Track& track, const Selection& /*selection*/) {
    form.member("Gate width", "u", gateWidthRange, &Waypoint::width);
    form.position(std::mem_fn(&Waypoint::position));
    if (const std::string id = form.objects().front()->id; form.objects().size() == 1) {
        form.add({"Race starts here", Field::Flag{track.race.start == id, [id](const Track& edited, bool starts) {
                                                      RaceRules race = edited.race;
                                                      race.start = starts ? id : "";
                                                      return setRaceRules(edited, race);
                                                  }}});
    }
}

void addOwnFields(ObjectFields<Ramp>& form, const Track& /*track*/, const Selection& /*selection*/) {
    form.member("Length", "u", rampSizeRange, &Ramp::length);
    form.member("Width", "u", rampSizeRange, &Ramp::width);
    form.member("Height", "u", rampSizeRange, &Ramp::height);
    form.member("Heading", "°", anyHeading, &Ramp::headingDegrees);
    form.position(std::mem_fn(&Ramp::position));
}

void addOwnFields(ObjectFields<PlacedMarker>& form, const Track& /*track*/, const Selection& /*selection*/) {
    form.choice("Kind", &PlacedMarker::kind);
    form.member("Heading", "°", anyHeading, &PlacedMarker::headingDegrees);
    form.position(std::mem_fn(&PlacedMarker::position));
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

void addPointFields(ObjectFields<Beam>& form, std::size_t index) {
    form.add({QString("Point %1 of %2").arg(index + 1).arg(form.objects().front()->points.size())});
    const auto addAim = [&](const QString& label, const QString& unit, Range range, double Aim::* part) {
        form.number(
            label, unit, range, [=](const Beam& beam) { return Aim::of(beam.points[index].velocity).*part; },
            [=](Beam& beam, double typed) {
                Aim aim = Aim::of(beam.points[index].velocity);
                aim.*part = typed;
                beam.points[index].velocity = aim.velocity();
            });
    };
    addAim("Speed", "u/s", beamSpeedRange, &Aim::speed);
    addAim("Heading", "°", anyHeading, &Aim::headingDegrees);
    addAim("Climb", "°", {-90, 90}, &Aim::climbDegrees);
    form.position([index](auto& beam) -> auto& { return beam.points[index].position; });
}

void addOwnFields(ObjectFields<Beam>& form, const Track& /*track*/, const Selection& selection) {
    form.member("Radius", "u", beamRadiusRange, &Beam::radius);
    form.member("Grip", "/s", beamGripRange, &Beam::grip);
    form.flag("Closed loop", &Beam::closed);
    if (selection.point && *selection.point < form.objects().front()->points.size()) {
        addPointFields(form, *selection.point);
        return;
    }
    // Not a number, which differs even from itself, makes a beam of several speeds show as mixed.
    const auto commonSpeed = [](const Beam& beam) {
        const auto speedOf = [](const BeamPoint& point) { return std::round(glm::length(point.velocity) * 100) / 100; };
        const double first = beam.points.empty() ? 0 : speedOf(beam.points.front());
        return std::ranges::count(beam.points, first, speedOf) == std::ssize(beam.points) ? first : std::nan("");
    };
    form.number("Speed", "u/s", beamSpeedRange, commonSpeed,
                [](Beam& beam, double speed) { beam = withSpeed(beam, speed); });
}

Field nameField(const std::vector<const Tags*>& tags, const Refs& refs) {
    const auto rename = [refs](const Track& track, const QString& name) {
        return changeObjects(track, *refs,
                             [text = name.trimmed().toStdString()](auto& object) { object.tags.name = text; });
    };
    const bool differ = std::ranges::any_of(tags, [&](const Tags* each) { return each->name != tags.front()->name; });
    return {"Name", Field::Text{textOf(tags.front()->name), rename}, differ};
}

} // namespace

Fields fieldsOf(const Track& track, const Selection& selection) {
    const Refs refs = std::make_shared<std::set<ObjectRef>>(selection.objects);
    Fields fields;
    std::vector<const Tags*> tags;
    forEachTable([&]<typename Object>(ObjectTable<Object> Track::*) {
        ObjectFields form(fields, selection.all<Object>(track), refs);
        for (const Object* object : form.objects()) {
            tags.push_back(&object->tags);
        }
        if (const std::size_t count = form.objects().size(); count > 0) {
            form.add({count == 1 ? labelOf(Object::category) : counted(count, nameOf(Object::category))});
            addOwnFields(form, track, selection);
        }
    });
    if (tags.empty()) {
        fields = trackFields(track);
    } else {
        // Under the heading if there is one kind, and above them all if there are several.
        const bool isOneKind = refs->begin()->category == refs->rbegin()->category;
        fields.insert(fields.begin() + (isOneKind ? 1 : 0), nameField(tags, refs));
        std::vector<const Properties*> owners(tags.size());
        std::ranges::transform(tags, owners.begin(), [](const Tags* each) { return &each->properties; });
        addPropertyFields(fields, owners, [refs](const Track& edited, const auto& change) {
            return changeObjects(edited, *refs, [&](auto& object) { change(object.tags.properties); });
        });
    }
    return fields;
}

} // namespace chicane
