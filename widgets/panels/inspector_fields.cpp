#include "widgets/panels/inspector_fields.h"

#include "core/edits/beam_edits.h"
#include "core/edits/object_edits.h"
#include "widgets/panels/object_fields.h"
#include "widgets/shell/wording.h"
#include "widgets/tools/aiming.h"

namespace chicane {
namespace {

constexpr Range anyHeading{-360, 360};

/// What the fields of each type may need besides the objects.
struct Context {
    const Track& track;
    const Assets& assets;
    const Selection& selection;
};

void addOwnFields(ObjectFields<Waypoint>& form, const Context& context) {
    form.member("Gate width", "u", gateWidthRange, &Waypoint::width);
    form.position(std::mem_fn(&Waypoint::position));
    if (const std::string id = form.objects().front()->id; form.objects().size() == 1) {
        form.add(
            {"Race starts here", Field::Flag{context.track.race.start == id, [id](const Track& edited, bool starts) {
                                                 RaceRules race = edited.race;
                                                 race.start = starts ? id : "";
                                                 return setRaceRules(edited, race);
                                             }}});
    }
}

void addOwnFields(ObjectFields<Ramp>& form, const Context& /*context*/) {
    form.member("Length", "u", rampSizeRange, &Ramp::length);
    form.member("Width", "u", rampSizeRange, &Ramp::width);
    form.member("Height", "u", rampSizeRange, &Ramp::height);
    form.member("Heading", "°", anyHeading, &Ramp::headingDegrees);
    form.position(std::mem_fn(&Ramp::position));
}

void addOwnFields(ObjectFields<PlacedMarker>& form, const Context& /*context*/) {
    form.choice("Kind", &PlacedMarker::kind);
    form.member("Heading", "°", anyHeading, &PlacedMarker::headingDegrees);
    form.position(std::mem_fn(&PlacedMarker::position));
}

void addOwnFields(ObjectFields<ForceField>& form, const Context& /*context*/) {
    form.member("Strength", "u/s", strengthRange, &ForceField::strength);
    form.flag("Two-way", &ForceField::twoWay);
    form.member("Lean", "°", leanRange, &ForceField::leanDegrees);
    form.member("Width", "u", sheetSizeRange, &ForceField::width);
    form.member("Height", "u", sheetSizeRange, &ForceField::height);
    form.member("Heading", "°", anyHeading, &ForceField::headingDegrees);
    form.position(std::mem_fn(&ForceField::position));
}

void addOwnFields(ObjectFields<Teleporter>& form, const Context& context) {
    form.flag("Two-way", &Teleporter::twoWay);
    form.member("Width", "u", sheetSizeRange, &Teleporter::width);
    form.member("Height", "u", sheetSizeRange, &Teleporter::height);
    const std::size_t gate = context.selection.point.value_or(0);
    form.add({gate == 0 ? "Entrance" : "Exit"});
    form.number(
        "Heading", "°", anyHeading, [gate](const Teleporter& pair) { return pair.gates[gate].headingDegrees; },
        [gate](Teleporter& pair, double typed) { pair.gates[gate].headingDegrees = typed; });
    form.position([gate](auto& pair) -> auto& { return pair.gates[gate].position; });
}

void addOwnFields(ObjectFields<Prop>& form, const Context& context) {
    const TileRef& first = form.objects().front()->model;
    std::vector<TileRef> models;
    QStringList labels;
    for (const PropKind* kind : context.assets.allProps()) {
        models.push_back(kind->ref);
        labels.push_back(textOf(kind->label));
    }
    if (context.assets.findProp(first) == nullptr) {
        models.push_back(first);
        labels.push_back(textOf(first.name) + " (missing)");
    }
    const auto choose = form.edit<int>(
        [models](Prop& prop, int index) { prop.model = index < std::ssize(models) ? models[index] : prop.model; });
    form.add({"Model",
              Field::Choice{static_cast<int>(std::ranges::find(models, first) - models.begin()), labels, choose},
              form.differIn(std::mem_fn(&Prop::model))});
    form.choice("Body", &Prop::body);
    form.member("Scale", "×", propScaleRange, &Prop::scale);
    form.member("Heading", "°", anyHeading, &Prop::headingDegrees);
    form.position(std::mem_fn(&Prop::position));
}

/// A velocity as a designer thinks of it.
struct Aim {
    double speed;
    double headingDegrees;
    double climbDegrees;

    static Aim of(const Vec3& velocity) {
        return {glm::length(velocity), chicane::headingDegrees(velocity), chicane::climbDegrees(velocity)};
    }

    Vec3 velocity() const {
        return (headingVector(headingDegrees) * portable::cosDegrees(climbDegrees) +
                up * portable::sinDegrees(climbDegrees)) *
               speed;
    }
};

/// A number that each point has: of the selected point, or else of them all.
template <Chain Object>
void addPointNumber(ObjectFields<Object>& form, std::optional<std::size_t> point, const Quantity& quantity,
                    const QString& unit, auto get, auto set) {
    const auto chosen = [point](auto& chain) {
        return point ? std::span(chain.points).subspan(*point, 1) : std::span(chain.points);
    };
    // Not a number, which differs even from itself, makes points that differ show as mixed.
    const auto common = [=](const Object& chain) {
        const auto shown = [&](const auto& each) { return std::round(get(each) * 100); };
        const auto points = chosen(chain);
        if (points.empty()) {
            return quantity.value;
        }
        return std::ranges::count(points, shown(points.front()), shown) == std::ssize(points) ? get(points.front())
                                                                                              : std::nan("");
    };
    form.number(textOf(quantity.name), unit, quantity.range, common, [=](Object& chain, double typed) {
        for (auto& each : chosen(chain)) {
            set(each, typed);
        }
    });
}

/// Adds the heading of the selected point's own fields, if there is such a point.
template <Chain Object>
std::optional<std::size_t> beginPoint(ObjectFields<Object>& form, const Selection& selection) {
    form.flag("Closed loop", &Object::closed);
    const std::size_t count = form.objects().front()->points.size();
    if (!selection.point || *selection.point >= count) {
        return std::nullopt;
    }
    form.add({QString("Point %1 of %2").arg(*selection.point + 1).arg(count)});
    return selection.point;
}

template <Chain Object>
void addAimAndPlace(ObjectFields<Object>& form, std::optional<std::size_t> point) {
    if (!point) {
        return;
    }
    const auto addAim = [&](const Quantity& quantity, double Aim::* part) {
        addPointNumber(
            form, point, quantity, "°", [=](const ChainPoint& each) { return Aim::of(each.velocity).*part; },
            [=](ChainPoint& each, double typed) {
                Aim aim = Aim::of(each.velocity);
                aim.*part = typed;
                each.velocity = aim.velocity();
            });
    };
    addAim({"Heading", 0, anyHeading}, &Aim::headingDegrees);
    addAim({"Climb", 0, {-90, 90}}, &Aim::climbDegrees);
    form.position([index = *point](auto& chain) -> auto& { return chain.points[index].position; });
}

void addOwnFields(ObjectFields<Beam>& form, const Context& context) {
    form.member("Radius", "u", beamRadiusRange, &Beam::radius);
    form.member("Grip", "/s", beamGripRange, &Beam::grip);
    const std::optional<std::size_t> point = beginPoint(form, context.selection);
    addPointNumber(
        form, point, {"Speed", 0, beamSpeedRange}, "u/s",
        [](const BeamPoint& each) { return glm::length(each.velocity); },
        [](BeamPoint& each, double speed) { setSpeed(each, speed); });
    addAimAndPlace(form, point);
}

void addOwnFields(ObjectFields<Wall>& form, const Context& context) {
    form.member("Height", "u", wallSizeRange, &Wall::height);
    form.member("Thickness", "u", wallSizeRange, &Wall::thickness);
    addAimAndPlace(form, beginPoint(form, context.selection));
}

void addOwnFields(ObjectFields<ArcRoad>& form, const Context& context) {
    const std::optional<std::size_t> point = beginPoint(form, context.selection);
    const auto addMember = [&](const Quantity& quantity, const QString& unit, double RoadPoint::* member) {
        addPointNumber(form, point, quantity, unit, std::mem_fn(member),
                       [member](RoadPoint& each, double typed) { each.*member = typed; });
    };
    addMember({"Width", roadWidth, arcRoadWidthRange}, "u", &RoadPoint::width);
    addMember({"Bank right", 0, bankRange}, "°", &RoadPoint::bankDegrees);
    addAimAndPlace(form, point);
}

Field nameField(const std::vector<const Tags*>& tags, const SelectedRefs& refs) {
    const auto rename = [refs](const Track& track, const QString& name) {
        return changeObjects(track, *refs,
                             [text = name.trimmed().toStdString()](auto& object) { object.tags.name = text; });
    };
    const bool differ = std::ranges::any_of(tags, [&](const Tags* each) { return each->name != tags.front()->name; });
    return {"Name", Field::Text{textOf(tags.front()->name), rename}, differ};
}

} // namespace

Fields fieldsOf(const Track& track, const Assets& assets, const Selection& selection) {
    const SelectedRefs refs = std::make_shared<std::set<ObjectRef>>(selection.objects);
    Fields fields;
    std::vector<const Tags*> tags;
    forEachTable([&]<typename Object>(ObjectTable<Object> Track::*) {
        ObjectFields form(fields, selection.all<Object>(track), refs);
        for (const Object* object : form.objects()) {
            tags.push_back(&object->tags);
        }
        if (const std::size_t count = form.objects().size(); count > 0) {
            form.add({count == 1 ? labelOf(Object::category) : counted(count, nounOf(Object::category))});
            addOwnFields(form, {track, assets, selection});
        }
    });
    if (tags.empty()) {
        fields = trackFields(track, assets);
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
