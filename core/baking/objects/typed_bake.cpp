#include "core/baking/objects/typed_bake.h"

#include "core/baking/objects/object_looks.h"
#include "core/model/limits.h"
#include "core/model/typed_values.h"

#include <unordered_map>

namespace chicane {
namespace {

/// Evenly spaced along the curve.
void layPath(LevelObject& object, const BeamSpec& spec) {
    constexpr double spacing = 4;
    const BeamPath curve(spec);
    std::vector<Vec3> fine;
    std::vector<double> distances;
    for (const double place : curve.places(spacing / 2, 8)) {
        const Vec3 point = curve.frameAt(place).position;
        distances.push_back(fine.empty() ? 0 : distances.back() + glm::distance(fine.back(), point));
        fine.push_back(point);
    }
    object.pathLength = distances.back();
    const int count = std::max(8, static_cast<int>(object.pathLength / spacing));
    std::size_t after = 1;
    for (int index = 0; index < count; ++index) {
        const double distance = object.pathLength * index / count;
        while (distances[after] <= distance) {
            ++after;
        }
        object.points.push_back(
            glm::mix(fine[after - 1], fine[after],
                     (distance - distances[after - 1]) / (distances[after] - distances[after - 1])));
    }
    object.points.push_back(spec.closed ? object.points.front() : fine.back());
}

/// A solid begins at the point of its path that is nearest to where it was put.
void attach(LevelObject& solid, const LevelObjects& objects, std::int32_t path) {
    const LevelObject& line = objects[path];
    const auto nearest = std::ranges::min_element(
        line.points, {}, [&](const Vec3& point) { return lengthSquared(point - solid.placement.position); });
    const double share =
        static_cast<double>(nearest - line.points.begin()) / static_cast<double>(line.points.size() - 1);
    const double phase = std::get<double>(solid.properties.at("phase")) / 100;
    solid.action.path = path;
    solid.action.slide = 0;
    solid.action.start = line.pathLength * (share + phase * (line.isLoop() ? 1 : 2));
    solid.action.facesAlongPath = std::get<bool>(solid.properties.at("facesAlongPath"));
}

class TypedBaker {
public:
    explicit TypedBaker(Baked& baked) : m_baked(baked), m_earlierMeshes(std::exchange(baked.objectMeshes, {})) {}

    void run() {
        m_objects.reserve(m_baked.track.objects.size() + m_baked.track.paths.size());
        forEachTyped(m_baked.track, [&](const auto& object) { add(object); });
        const std::size_t most = m_objects.size() + maxObjects;
        for (const auto& [chunk, carried] : m_baked.carriedObjects) {
            for (auto object = carried->begin(); object != carried->end() && m_objects.size() < most; ++object) {
                add(*object).category = object->type.empty() ? Category::Tile : Category::Object;
                m_objects.back().source = Category::Tile;
            }
        }
        finish();
    }

private:
    template <typename Object>
    LevelObject& begin(const Object& source) {
        LevelObject& object = m_objects.emplace_back();
        object.placement = source.placement();
        object.source = object.category = Object::category;
        object.id = source.id;
        object.name = source.tags.name;
        const KnownType* type = m_baked.types->named(source.type);
        object.properties = type == nullptr ? source.tags.properties : filledIn(source.tags.properties, *type);
        m_typeNames.push_back(&source.type);
        return object;
    }

    void add(const PlacedPath& source) {
        LevelObject& object = begin(source);
        object.shape = ObjectShape::Path;
        if (const BeamSpec spec = source.spec(); spec.sound()) {
            layPath(object, spec);
        }
    }

    LevelObject& add(const PlacedObject& source) {
        LevelObject& object = begin(source);
        const KnownType* type = m_baked.types->named(source.type);
        if (type == nullptr || type->shape == ObjectShape::Path) {
            return object;
        }
        object.shape = type->shape;
        object.localBox = source.boxAs(*type);
        object.action = actionOf(*type, object.properties);
        object.model = type->model ? type->model->set + '/' + type->model->name : "";
        if (type->isVisible()) {
            const Vec3 size = object.localBox.size();
            const auto [entry, isNew] = m_baked.objectMeshes.try_emplace({type->name, {size.x, size.y, size.z}});
            if (isNew) {
                const auto earlier = m_earlierMeshes.find(entry->first);
                entry->second = earlier != m_earlierMeshes.end()
                                    ? earlier->second
                                    : std::make_shared<Mesh>(meshOfObject(*type, object.localBox, *m_baked.assets));
            }
            object.mesh = object.lod = entry->second;
        }
        return object;
    }

    /// One that is missing is listed by its name alone, so that a game still learns it.
    void numberTypes() {
        std::map<std::string_view, std::int32_t> numbers;
        for (const std::string* name : m_typeNames) {
            numbers.emplace(*name, noIndex);
        }
        auto types = std::make_shared<std::vector<ObjectType>>();
        for (auto& [name, number] : numbers) {
            if (!name.empty()) {
                const KnownType* type = m_baked.types->named(std::string(name));
                number = static_cast<std::int32_t>(types->size());
                types->push_back(type != nullptr ? static_cast<const ObjectType&>(*type)
                                                 : ObjectType{std::string(name)});
            }
        }
        for (std::size_t index = 0; index < m_objects.size(); ++index) {
            m_objects[index].type = numbers[*m_typeNames[index]];
        }
        m_baked.level.objectTypes = std::move(types);
    }

    void finish() {
        numberTypes();
        // By what they are and not by their ids, so that renaming one changes no race.
        std::vector<LevelObject*> order;
        for (LevelObject& object : m_objects) {
            order.push_back(&object);
        }
        std::ranges::stable_sort(order, {}, [](const LevelObject* object) {
            const Placement& at = object->placement;
            return std::tuple(at.position.x, at.position.z, at.position.y, at.forward.x, at.forward.z,
                              object->action.effect, object->action.speed);
        });
        auto objects = std::make_shared<LevelObjects>();
        objects->reserve(order.size());
        std::unordered_map<std::string, std::int32_t> paths;
        for (LevelObject* object : order) {
            if (!object->points.empty()) {
                paths.emplace(object->id, static_cast<std::int32_t>(objects->size()));
            }
            objects->push_back(std::move(*object));
        }
        for (LevelObject& object : *objects) {
            if (object.action.effect == ObjectEffect::Solid) {
                if (const auto path = paths.find(std::get<std::string>(object.properties.at("path")));
                    path != paths.end()) {
                    attach(object, *objects, path->second);
                }
            }
        }
        m_baked.level.objectIndex = std::make_shared<ObjectIndex>(*objects);
        m_baked.typedObjects = std::move(objects);
    }

    Baked& m_baked;
    decltype(Baked::objectMeshes) m_earlierMeshes;
    LevelObjects m_objects;
    std::vector<const std::string*> m_typeNames; ///< Beside the objects.
};

} // namespace

void addCarriedObjects(std::vector<PlacedObject>& objects, const Cell& cell, const TileKind& kind,
                       const Placement& placement) {
    if (kind.properties.empty() && kind.objects.empty()) {
        return;
    }
    const std::string id = fmt::format("{},{},{}", cell.x, cell.z, cell.level);
    if (!kind.properties.empty()) {
        objects.push_back({.id = id,
                           .position = placement.position,
                           .headingDegrees = headingDegrees(placement.forward),
                           .tags = {kind.ref.name, kind.properties}});
    }
    for (const CarriedObject& carried : kind.objects) {
        const Placement own = placement.toWorld(Placement::facing(
            carried.position + up * heightOnSlope(kind.slope, carried.position.z), carried.headingDegrees));
        objects.push_back({.id = fmt::format("{}#{}", id, &carried - kind.objects.data() + 1),
                           .type = carried.type,
                           .position = own.position,
                           .headingDegrees = headingDegrees(own.forward),
                           .tags = {{}, carried.properties}});
    }
}

void bakeTypedObjects(Baked& baked) {
    TypedBaker(baked).run();
}

ObjectAction actionOf(const ObjectType& type, const Properties& values) {
    const auto number = [&](const char* name) { return std::get<double>(values.at(name)); };
    ObjectAction action{type.effect};
    if (type.effect == ObjectEffect::Pickup) {
        action.returnSeconds = number("returnsAfter");
    } else if (type.effect == ObjectEffect::Boost || type.effect == ObjectEffect::Slow) {
        action.speed = number("speed");
    } else if (type.effect == ObjectEffect::Solid) {
        constexpr double leastSlide = 0.01;
        action.speed = number("speed");
        action.slide = number("slide") < leastSlide ? 0 : number("slide");
        action.start = 2 * action.slide * number("phase") / 100;
        action.spinDegrees = number("spin");
    }
    return action;
}

} // namespace chicane
