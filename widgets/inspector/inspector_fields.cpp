#include "widgets/inspector/inspector_fields.h"

#include "core/edits/objects/beam_edits.h"
#include "core/edits/objects/object_edits.h"
#include "core/edits/objects/type_edits.h"
#include "widgets/document/wording.h"
#include "widgets/gestures/aiming.h"
#include "widgets/inspector/road_fields.h"
#include <ranges>

namespace chicane {
namespace {

using SelectedRefs = std::shared_ptr<const std::set<ObjectRef>>;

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

/// The value under a key of an object or a point.
template <typename Value, typename Owner>
auto& valueAt(Owner& owner, std::string_view name) {
    std::conditional_t<std::is_const_v<Owner>, const Value, Value>* found = nullptr;
    forEachKey(only<Value>([&](const Key& key, auto& value) { found = key.name == name ? &value : found; }), owner);
    return *found;
}

/// Makes the rows for some keys of the selected objects of one kind. `Owner` has those keys: the object itself, or the
/// points of a chain.
template <typename Object, typename Owner = Object>
struct KeyRows {
    Fields& fields;
    const Baked& baked;
    const std::vector<const Object*>& objects;
    SelectedRefs refs;
    std::set<std::size_t> points; ///< Of a chain; all of them if there are none.

    static auto ownersIn(auto& object, [[maybe_unused]] const std::set<std::size_t>& chosen) {
        if constexpr (std::is_same_v<Object, Owner>) {
            return std::span(&object, 1);
        } else {
            return object.points | std::views::filter([&](const Owner& point) {
                       return chosen.empty() || chosen.contains(&point - object.points.data());
                   });
        }
    }

    /// `control` takes the first value and the edit. What the row would show alike counts as alike.
    template <typename Value>
    void add(std::string_view label, const std::function<Value(const Owner&)>& get,
             std::function<void(Owner&, Value)> set, const auto& control) const {
        std::optional<Value> first;
        bool isMixed = false;
        for (const Object* object : objects) {
            for (const Owner& owner : ownersIn(*object, points)) {
                first = first.value_or(get(owner));
                isMixed = isMixed || std::round(get(owner) * 100.0) != std::round(*first * 100.0);
            }
        }
        const auto edit = [all = refs, chosen = points, set = std::move(set)](const Track& track, Value value) {
            return changeEach<Object>(track, *all, [&](Object& object) {
                for (Owner& owner : ownersIn(object, chosen)) {
                    set(owner, value);
                }
            });
        };
        if (first) {
            fields.push_back({textOf(label), control(*first, edit), isMixed});
        }
    }

    void addNumber(const Key& key, const std::function<double(const Owner&)>& get,
                   std::function<void(Owner&, double)> set) const {
        add<double>(key.label, get, std::move(set), [&](double value, const auto& edit) {
            return Field::Number{value, textOf(key.unit), key.range, 2, edit};
        });
    }

    template <typename Value>
    void addChoice(const Key& key, const std::vector<Value>& values, const QStringList& labels) const {
        add<int>(
            key.label,
            [&](const Owner& owner) {
                return static_cast<int>(std::ranges::find(values, valueAt<Value>(owner, key.name)) - values.begin());
            },
            [key, values](Owner& owner, int index) { valueAt<Value>(owner, key.name) = values[index]; },
            [&](int value, const auto& edit) { return Field::Choice{value, labels, edit}; });
    }

    void operator()(const Key& key, double /*value*/) const {
        addNumber(
            key, [&](const Owner& owner) { return valueAt<double>(owner, key.name); },
            [key](Owner& owner, double typed) { valueAt<double>(owner, key.name) = typed; });
    }

    void operator()(const Key& key, bool /*value*/) const {
        add<bool>(
            key.label, [&](const Owner& owner) { return valueAt<bool>(owner, key.name); },
            [key](Owner& owner, bool isOn) { valueAt<bool>(owner, key.name) = isOn; },
            [](bool value, const auto& edit) { return Field::Flag{value, edit}; });
    }

    template <typename Enum>
        requires std::is_enum_v<Enum>
    void operator()(const Key& key, Enum /*value*/) const {
        std::vector<Enum> values(namesOf(Enum{}).size());
        std::ranges::transform(namesOf(Enum{}), values.begin(),
                               [](std::string_view name) { return *fromName<Enum>(name); });
        addChoice(key, values, labelsOf<Enum>());
    }

    void operator()(const Key& key, const TileRef& model) const {
        std::vector<TileRef> models;
        QStringList labels;
        for (const PropKind* kind : baked.assets->allProps()) {
            models.push_back(kind->ref);
            labels.push_back(textOf(kind->label));
        }
        if (baked.assets->findProp(model) == nullptr) {
            models.push_back(model);
            labels.push_back(textOf(model.name) + " (missing)");
        }
        addChoice(key, models, labels);
    }

    /// A road's style, or an object's type. Values that the new type has no use for go.
    void operator()(const Key& key, const std::string& type) const {
        if constexpr (std::is_same_v<Owner, ArcRoad>) {
            fields.push_back(styleField(*baked.styles, objects));
        } else if constexpr (Typed<Object> && std::is_same_v<Object, Owner>) {
            std::vector<std::string> names;
            QStringList labels;
            for (const auto& [name, known] : *baked.types) {
                if ((known.shape == ObjectShape::Path) == Chain<Object> || name == type) {
                    names.push_back(name);
                    labels.push_back(textOf(name));
                }
            }
            if (!baked.types->contains(type)) {
                names.push_back(type);
                labels.push_back(textOf(type) + " (missing)");
            }
            const auto retype = [names, types = baked.types](Object& object, int index) {
                const KnownType* before = types->named(object.type);
                if (const KnownType* after = types->named(names[index])) {
                    object.tags.properties = carriedOver(object.tags.properties,
                                                         {before == nullptr ? TypeSpec{} : TypeSpec(*before), *after});
                }
                object.type = names[index];
            };
            add<int>(
                key.label,
                [&](const Object& object) {
                    return static_cast<int>(std::ranges::find(names, object.type) - names.begin());
                },
                retype, [&](int value, const auto& edit) { return Field::Choice{value, labels, edit}; });
        }
    }

    /// They have rows of their own.
    void operator()(const Key& /*key*/, const SideSwitches& /*switches*/) const {}

    /// Links are made on the map.
    void operator()(const Key& /*key*/, const std::vector<std::string>& /*links*/) const {}

    void operator()(const Key& key, const Vec3& /*value*/) const {
        const auto addAim = [&](const Key& row, double Aim::* part) {
            addNumber(
                row, [&](const Owner& owner) { return Aim::of(valueAt<Vec3>(owner, key.name)).*part; },
                [key, part](Owner& owner, double typed) {
                    Vec3& velocity = valueAt<Vec3>(owner, key.name);
                    Aim aim = Aim::of(velocity);
                    aim.*part = typed;
                    velocity = part == &Aim::speed ? unitOr(velocity, {0, 0, 1}) * typed : aim.velocity();
                });
        };
        const bool isOnePlace = points.size() == 1 || std::is_same_v<Object, Owner>;
        if (key.role == Role::Velocity) {
            addAim(key, &Aim::speed);
        }
        if (key.role != Role::Position && isOnePlace) {
            addAim(headingKey, &Aim::headingDegrees);
            addAim({{}, "Climb", "°", {-90, 90}}, &Aim::climbDegrees);
        }
        for (int axis = 0; axis < 3 && key.role == Role::Position && isOnePlace; ++axis) {
            addNumber(
                {{}, std::array{"X", "Y (up)", "Z"}[axis], key.unit, axis == 1 ? heightRange : coordinateRange},
                [&](const Owner& owner) { return valueAt<Vec3>(owner, key.name)[axis]; },
                [key, axis](Owner& owner, double typed) { valueAt<Vec3>(owner, key.name)[axis] = typed; });
        }
    }

    /// For the keys of the sample that pass the test.
    void addAll(const Owner& sample, const std::function<bool(const Key&)>& isWanted) const {
        forEachKey(
            [&](const Key& key, const auto& value) {
                if (isWanted(key) && (!key.label.empty() || key.role != Role::Plain)) {
                    (*this)(key, value);
                }
            },
            sample);
    }
};

/// A size that is its type's is stored as none, and so follows the type.
void addSizeFields(const KeyRows<PlacedObject>& rows, const KnownType& type) {
    const int count = type.shape == ObjectShape::Box ? 3 : type.shape == ObjectShape::Sphere ? 1 : 0;
    for (int axis = 0; axis < count; ++axis) {
        const auto member = std::array{&PlacedObject::width, &PlacedObject::height, &PlacedObject::length}[axis];
        rows.addNumber(
            {{}, count == 1 ? "Diameter" : std::array{"Width", "Height", "Length"}[axis], "u", objectSizeRange},
            [&](const PlacedObject& object) { return object.sizeAs(type)[axis]; },
            [member, usual = type.size[axis]](PlacedObject& object, double typed) {
                object.*member = typed == usual ? 0 : typed;
            });
    }
}

ChangeProperties changerOf(const SelectedRefs& refs) {
    return [refs](const Track& edited, const auto& change) {
        return changeObjects(edited, *refs, [&](auto& object) { change(object.tags.properties); });
    };
}

/// Null unless all that is selected has one type, which is not missing.
const KnownType* sharedTypeOf(const Baked& baked, const Selection& selection) {
    std::set<const KnownType*> types;
    for (const ObjectRef& ref : selection.objects) {
        visitObject(baked.track, ref, [&]<typename Object>([[maybe_unused]] const Object& object) {
            if constexpr (Typed<Object>) {
                types.insert(baked.types->named(object.type));
            } else {
                types.insert(nullptr);
            }
        });
    }
    return types.size() == 1 ? *types.begin() : nullptr;
}

/// What it is comes first, then how it is turned, and then where it is.
template <typename Object>
void addOwnFields(const KeyRows<Object>& rows, const Selection& selection) {
    const Object& first = *rows.objects.front();
    rows.addAll(first, [](const Key& key) { return key.role == Role::Plain; });
    if (const KnownType* type = Typed<Object> ? sharedTypeOf(rows.baked, selection) : nullptr) {
        std::vector<const Properties*> owners;
        owners.reserve(rows.objects.size());
        for (const Object* object : rows.objects) {
            owners.push_back(&object->tags.properties);
        }
        addTypedFields(rows.fields, rows.baked.track, *type, owners, first.placement().position, changerOf(rows.refs));
        if constexpr (std::is_same_v<Object, PlacedObject>) {
            rows.fields.push_back({"Size and place"});
            addSizeFields(rows, *type);
        }
    }
    if constexpr (Chain<Object>) {
        std::set<std::size_t> chosen = selection.points();
        chosen.erase(chosen.lower_bound(first.points.size()), chosen.end());
        if (!chosen.empty()) {
            rows.fields.push_back({chosen.size() == 1
                                       ? QString("Point %1 of %2").arg(*chosen.begin() + 1).arg(first.points.size())
                                       : counted(chosen.size(), "point")});
        }
        const KeyRows<Object, typename Object::Point> points{rows.fields, rows.baked, rows.objects, rows.refs, chosen};
        points.addAll({}, [](const Key& key) {
            return key.role != Role::Position && key.role != Role::Direction && key.role != Role::Face;
        });
        points.addAll({}, [](const Key& key) { return key.role == Role::Direction; });
        points.addAll({}, [](const Key& key) { return key.role == Role::Position; });
        if constexpr (std::is_same_v<Object, ArcRoad>) {
            if (selection.objects.size() == 1) {
                addMeasureFields(rows.fields, first, chosen);
                addStretchFields(rows.fields, *rows.baked.styles, first, chosen);
                addBandFields(rows.fields, rows.baked.styles->of(first), first, chosen);
                addSurroundingFields(rows.fields, first, chosen);
            }
        }
    } else {
        const std::size_t point = hasOwnPoints<Object> ? selection.point.value_or(0) : 0;
        if (hasOwnPoints<Object>) {
            rows.fields.push_back({point == 0 ? "Entrance" : "Exit"});
        }
        rows.addAll(first, [&](const Key& key) { return key.point == point && key.role > Role::Position; });
        rows.addAll(first, [&](const Key& key) { return key.point == point && key.role == Role::Position; });
    }
}

Field startField(const Track& track, const std::string& id) {
    const auto setStart = [id](const Track& edited, bool starts) {
        RaceRules race = edited.race;
        race.start = starts ? id : "";
        return setRaceRules(edited, race);
    };
    return {"Race starts here", Field::Flag{track.race.start == id, setStart}};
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

Fields fieldsOf(const Baked& baked, const Selection& selection, const std::string& trackName) {
    const Track& track = baked.track;
    const SelectedRefs refs = std::make_shared<std::set<ObjectRef>>(selection.objects);
    Fields fields;
    std::vector<const Tags*> tags;
    forEachTable([&]<typename Object>(ObjectTable<Object> Track::*) {
        const std::vector<const Object*> objects = selection.all<Object>(track);
        for (const Object* object : objects) {
            tags.push_back(&object->tags);
        }
        if (!objects.empty()) {
            fields.push_back(
                {objects.size() == 1 ? labelOf(Object::category) : counted(objects.size(), nounOf(Object::category))});
            addOwnFields<Object>({fields, baked, objects, refs}, selection);
        }
    });
    if (const auto* waypoint = selection.only<Waypoint>(track)) {
        fields.push_back(startField(track, waypoint->id));
    }
    if (tags.empty()) {
        fields = trackFields(track, *baked.assets, trackName);
    } else {
        // Under the heading if there is one kind, and above them all if there are several.
        const bool isOneKind = refs->begin()->category == refs->rbegin()->category;
        fields.insert(fields.begin() + (isOneKind ? 1 : 0), nameField(tags, refs));
        std::vector<const Properties*> owners(tags.size());
        std::ranges::transform(tags, owners.begin(), [](const Tags* each) { return &each->properties; });
        if (sharedTypeOf(baked, selection) == nullptr) {
            addPropertyFields(fields, owners, changerOf(refs));
        }
    }
    return fields;
}

} // namespace chicane
