
#include "core/edits/objects/type_edits.h"
#include "widgets/inspector/art_form.h"
#include "widgets/inspector/inspector_fields.h"
#include "widgets/shell/art_pictures.h"

#include "core/baking/tiles/plain_tiles.h"
#include <fmt/ranges.h>

namespace chicane {
namespace {

constexpr int picturePixels = 102;
constexpr Range anyHeading{-360, 360};

/// Gives a reference to a member of one of the things that a tile carries.
template <typename Carried>
struct CarriedParts {
    std::vector<Carried> TileSpec::* list;
    std::size_t index;

    template <typename Value>
    auto operator[](Value Carried::* member) const {
        return [*this, member](TileSpec& tile) -> Value& { return (tile.*list)[index].*member; };
    }
};

void addCarriedFields(ArtForm<TileSpec>& form, const CarriedParts<CarriedRamp>& ramp) {
    form.number("Length", "u", rampSizeRange, 2, ramp[&CarriedRamp::length]);
    form.number("Width", "u", rampSizeRange, 2, ramp[&CarriedRamp::width]);
    form.number("Height", "u", rampSizeRange, 2, ramp[&CarriedRamp::height]);
    form.number("Heading", "°", anyHeading, 2, ramp[&CarriedRamp::headingDegrees]);
    form.position("", ramp[&CarriedRamp::position]);
}

void addCarriedFields(ArtForm<TileSpec>& form, const CarriedParts<CarriedLight>& light) {
    for (const auto& [label, channel] :
         {std::pair("Red", &Colour::red), {"Green", &Colour::green}, {"Blue", &Colour::blue}}) {
        form.number(label, "", {0, 255}, 0, [light, member = channel](TileSpec& tile) -> std::uint8_t& {
            return light[&CarriedLight::colour](tile).*member;
        });
    }
    form.number("Range", "u", lightRange, 2, light[&CarriedLight::range]);
    form.position("", light[&CarriedLight::position]);
}

void addCarriedFields(ArtForm<TileSpec>& form, const CarriedParts<CarriedMarker>& marker) {
    form.choice("Marks", labelsOf<MarkerKind>(), marker[&CarriedMarker::kind]);
    form.number("Heading", "°", anyHeading, 2, marker[&CarriedMarker::headingDegrees]);
    form.position("", marker[&CarriedMarker::position]);
}

void addCarriedFields(ArtForm<TileSpec>& form, const CarriedParts<CarriedWater>& water) {
    form.position("From ", water[&CarriedWater::min]);
    form.position("To ", water[&CarriedWater::max]);
}

template <typename Carried>
void addCarriedList(ArtForm<TileSpec>& form, const QString& noun, std::vector<Carried> TileSpec::* list) {
    for (std::size_t index = 0; index < (form.spec().*list).size(); ++index) {
        const QString title = QString("%1 %2").arg(noun).arg(index + 1);
        form.add({title});
        addCarriedFields(form, CarriedParts<Carried>{list, index});
        form.button("Remove " + title, [=](TileSpec& tile) { (tile.*list).erase((tile.*list).begin() + index); });
    }
}

void addCarried(ArtForm<TileSpec>& form, const TileKind& kind) {
    const std::vector<CarriedRamp> ramps = rampsFor(kind);
    const double along = kind.openings.count() == 0 ? 0 : 90.0 * static_cast<int>(kind.openings.sides().front());
    form.add({"It carries"});
    if (ramps.size() == 1) {
        form.button("Add a Ramp", [ramps](TileSpec& tile) { tile.ramps.push_back(ramps.front()); });
    }
    form.button("Add a Light", [](TileSpec& tile) { tile.lights.emplace_back(); });
    form.button("Add Water", [](TileSpec& tile) { tile.water.emplace_back(); });
    form.button("Add a Marker", [along](TileSpec& tile) { tile.markers.push_back({.headingDegrees = along}); });
    form.button("Add an Object",
                [along](TileSpec& tile) { tile.objects.push_back({.type = "pickup", .headingDegrees = along}); });
    addCarriedList(form, "Ramp", &TileSpec::ramps);
    addCarriedList(form, "Light", &TileSpec::lights);
    addCarriedList(form, "Water", &TileSpec::water);
    addCarriedList(form, "Marker", &TileSpec::markers);
}

/// Rewrites the properties that `part` gives of a tile.
template <typename Part>
ChangeProperties propertyChanger(const ArtForm<TileSpec>& form, Part part) {
    return [form, part](const Track& track, const std::function<void(Properties&)>& change) {
        return form.edit<>([&](TileSpec& tile) { change(part(tile)); })(track);
    };
}

/// The objects and the properties that it carries for the game.
void addGameFields(ArtForm<TileSpec>& form, Fields& fields, const Baked& baked) {
    QStringList names;
    for (const auto& [name, type] : *baked.types) {
        if (type.shape != ObjectShape::Path) {
            names.push_back(textOf(name));
        }
    }
    for (std::size_t index = 0; index < form.spec().objects.size(); ++index) {
        const CarriedObject& object = form.spec().objects[index];
        const CarriedParts<CarriedObject> parts{&TileSpec::objects, index};
        const QString title = QString("Object %1").arg(index + 1);
        const QStringList offered =
            names.contains(textOf(object.type)) ? names : names + QStringList{textOf(object.type)};
        const auto retype = [index, offered](TileSpec& tile, int chosen) {
            tile.objects[index].type = offered[chosen].toStdString();
            tile.objects[index].properties.clear();
        };
        form.add({title});
        form.add({"Type", Field::Choice{static_cast<int>(offered.indexOf(textOf(object.type))), offered,
                                        form.edit<int>(retype)}});
        if (const KnownType* known = baked.types->named(object.type)) {
            // A set cannot know the objects of a track.
            ObjectType type = *known;
            std::erase_if(type.properties,
                          [](const PropertySpec& property) { return property.type == PropertyType::Link; });
            addTypedFields(fields, baked.track, type, {&object.properties}, {},
                           propertyChanger(form, parts[&CarriedObject::properties]));
        }
        form.number("Heading", "°", anyHeading, 2, parts[&CarriedObject::headingDegrees]);
        form.position("", parts[&CarriedObject::position]);
        form.button("Remove " + title, [index](TileSpec& tile) { tile.objects.erase(tile.objects.begin() + index); });
    }
    addPropertyFields(fields, {&form.spec().properties}, propertyChanger(form, std::mem_fn(&TileSpec::properties)));
}

void addOpenings(ArtForm<TileSpec>& form, const TileKind& kind) {
    for (const Side side : {Side::North, Side::East, Side::South, Side::West}) {
        const auto set = [side, present = kind.openings](TileSpec& tile, bool opens) {
            Openings& openings = tile.openings.emplace(present);
            opens ? openings.add(side) : openings.remove(side);
        };
        form.add({"Opens to the " + textOf(nameOf(side)), Field::Flag{kind.openings.has(side), form.edit<bool>(set)}});
    }
}

/// These show what was found, until the designer says otherwise.
void addRoad(ArtForm<TileSpec>& form, const TileKind& kind) {
    const TileSpec& spec = form.spec();
    const auto setRole = [](TileSpec& tile, int index) { tile.role = static_cast<TileRole>(index); };
    const auto setHeight = [](TileSpec& tile, double typed) { tile.roadHeight = typed; };
    const auto setWidth = [](TileSpec& tile, double typed) { tile.roadWidth = typed; };
    form.add({"Kind", Field::Choice{static_cast<int>(kind.role), labelsOf<TileRole>(), form.edit<int>(setRole)}});
    form.add({"Road height", Field::Number{kind.roadHeight, "u", roadHeightRange, 2, form.edit<double>(setHeight)}});
    form.add({"Road width", Field::Number{kind.width, "u", tileRoadWidthRange, 2, form.edit<double>(setWidth)}});
    addOpenings(form, kind);
    if (!kind.bends.empty() || spec.centreLine) {
        const auto setPlain = [](TileSpec& tile, bool isPlain) {
            tile.centreLine = isPlain ? std::optional(std::vector<Vec3>{}) : std::nullopt;
        };
        form.add({"Route ignores its bends", Field::Flag{kind.bends.empty(), form.edit<bool>(setPlain)}});
    }
}

void addOwnFields(ArtForm<TileSpec>& form, const TileKind* kind) {
    const TileSpec& spec = form.spec();
    if (spec.grid) {
        // An edit applies only to the entry as it is shown, which has one.
        const auto grid = [](TileSpec& tile) -> GridFit& { return tile.grid ? *tile.grid : tile.grid.emplace(); };
        form.number("Scale", "×", modelScaleRange, 4, [grid](TileSpec& tile) -> double& { return grid(tile).scale; });
        form.number("Cells along x", "", pieceCellsRange, 0,
                    [grid](TileSpec& tile) -> int& { return grid(tile).cells.columns; });
        form.number("Cells along z", "", pieceCellsRange, 0,
                    [grid](TileSpec& tile) -> int& { return grid(tile).cells.rows; });
        for (const int axis : {0, 1}) {
            form.number(axis == 0 ? "Middle x" : "Middle z", "", {-1e6, 1e6}, 4,
                        [grid, axis](TileSpec& tile) -> double& { return grid(tile).middle[axis]; });
        }
    } else {
        form.choice("Fit", {"As it is", "Scaled to 68", "Centred"}, std::mem_fn(&TileSpec::fit));
    }
    form.add({"Road"});
    if (kind != nullptr) {
        addRoad(form, *kind);
    }
    if (spec.role || spec.openings || spec.roadHeight || spec.roadWidth || spec.centreLine || spec.roadAt) {
        form.button("Use What Is Found", [](TileSpec& tile) {
            tile.role.reset();
            tile.openings.reset();
            tile.roadHeight.reset();
            tile.roadWidth.reset();
            tile.centreLine.reset();
            tile.roadAt.reset();
        });
    }
    form.choice("Slope", labelsOf<Slope>(), std::mem_fn(&TileSpec::slope));
    form.choice("Surface", labelsOf<Surface>(), std::mem_fn(&TileSpec::surface));
    constexpr Range bits{0, std::numeric_limits<std::uint32_t>::max()};
    form.number("Collision layer", "", bits, 0, [](TileSpec& tile) -> std::uint32_t& { return tile.filter.layer; });
    form.number("Collision mask", "", bits, 0, [](TileSpec& tile) -> std::uint32_t& { return tile.filter.mask; });
    if (kind != nullptr) {
        addCarried(form, *kind);
    }
}

void addOwnFields(ArtForm<PropSpec>& form, const PropKind* /*kind*/) {
    form.number("Scale", "×", modelScaleRange, 4, std::mem_fn(&PropSpec::scale));
    const auto setRolls = [](PropSpec& prop, bool rolls) { prop.rolls = rolls; };
    form.add({"Rolls when it is loose", Field::Flag{form.spec().rolls, form.edit<bool>(setRolls)}});
}

void addOwnFields(ArtForm<CarBodySpec>& /*form*/, const CarBodyKind* /*kind*/) {}

/// What an entry still needs before it is of any use comes first, where it is seen without scrolling.
void addNextStep(ArtForm<TileSpec>& form, const TileKind& kind) {
    const auto setWeight = [](TileSpec& tile, double weight) { tile.brushWeight = weight; };
    if (suitsBrush(kind)) {
        form.add(
            {"Brush weight", Field::Number{kind.brushWeight, "", brushWeightRange, 2, form.edit<double>(setWeight)}});
    } else if (kind.role == TileRole::Park || kind.role == TileRole::Building) {
        const auto setScattered = [](TileSpec& tile, bool isScattered) { tile.brushWeight = isScattered ? 1 : 0; };
        form.add({"Decorate uses it", Field::Flag{kind.brushWeight > 0, form.edit<bool>(setScattered)}});
    }
    if (const std::vector<CarriedRamp> ramps = rampsFor(kind); ramps.size() > 1) {
        form.button("Add Ramps over the Gap", [ramps](TileSpec& tile) { tile.ramps = ramps; });
    }
}

void addNextStep(ArtForm<PropSpec>& /*form*/, const PropKind& /*kind*/) {}

void addNextStep(ArtForm<CarBodySpec>& form, const CarBodyKind& kind) {
    form.add({"Give It to All Four Cars", Field::Button{[body = kind.ref](Track track) {
                  track.car.bodies.fill(body);
                  return track;
              }}});
}

Field::Edit<> plainTileMaker(const std::shared_ptr<const Assets>& assets, const TileRef& ref) {
    return [assets, ref](const Track& track) {
        return SetDraft::open(track, ref.set).map([&](SetDraft draft) {
            makePlainTile(draft.spec(), *assets->findSet(ref.set), *assets->find(ref));
            return draft.change();
        });
    };
}

const TileKind* kindOf(const Assets& assets, const std::string& set, const TileSpec& spec) {
    return assets.find({set, spec.name});
}

const PropKind* kindOf(const Assets& assets, const std::string& set, const PropSpec& spec) {
    return assets.findProp({set, spec.name});
}

const CarBodyKind* kindOf(const Assets& assets, const std::string& set, const CarBodySpec& spec) {
    return assets.findCar({set, spec.name});
}

Field::Note noteOn(const TileKind& kind) {
    const QString text = textOf(describe(kind));
    return {text.front().toUpper() + text.mid(1) + '.', roadPictureOf(kind, picturePixels)};
}

Field::Note noteOn(const PropKind& kind) {
    const Vec3 size = kind.mesh->bounds.size();
    return {textOf(fmt::format("{:.3g} x {:.3g} x {:.3g} u. The prop tool places it.", size.x, size.y, size.z)),
            portraitOf(*kind.mesh, picturePixels)};
}

Field::Note noteOn(const CarBodyKind& kind) {
    return {"Its nose should point towards you. If not, turn it.", portraitOf(*kind.mesh, picturePixels)};
}

} // namespace

Fields artFields(const Baked& baked, const ArtRef& ref) {
    const Track& track = baked.track;
    const Assets& assets = *baked.assets;
    const TileSet* set = assets.findSet(ref.set);
    Fields fields;
    if (set == nullptr) {
        return fields;
    }
    visitArt(set->spec, ref.key, [&]<typename Spec>(const Spec& spec) {
        const auto* kind = kindOf(assets, ref.set, spec);
        ArtForm<Spec> form(fields, ref, spec, kind == nullptr);
        form.add({spec.kind == ArtKind::Car ? "Car body" : labelOf(spec.kind)});
        Field::Note about = kind != nullptr ? noteOn(*kind) : Field::Note{textOf(set->faults.at(ref.key))};
        if constexpr (std::is_same_v<Spec, TileSpec>) {
            if (kind != nullptr && !isBuiltIn(track, ref.set) && (!kind->hasRoad() || spec.roadAt)) {
                about.text += kind->hasRoad() ? "" : " If it has one, click on it.";
                about.edit =
                    form.template edit<QPointF>([art = baked.assets, kind](TileSpec& tile, const QPointF& share) {
                        pointAtRoad(tile, pointInRoadPicture(*kind, share));
                    });
            }
        }
        form.add({"About", about});
        if (const auto warnings = set->warnings.find(ref.key); warnings != set->warnings.end()) {
            form.add({"Warnings", Field::Note{textOf(fmt::format("Warning: {}.", fmt::join(warnings->second, ". ")))}});
        }
        if (isBuiltIn(track, ref.set)) {
            form.add(
                {"Built in", Field::Note{"What is built in cannot be changed, but you can paint a copy of a tile."}});
            return;
        }
        if constexpr (std::is_same_v<Spec, TileSpec>) {
            if (kind != nullptr && suitsBrush(*kind)) {
                form.add({"Make It the Brush's Plain Piece", Field::Button{plainTileMaker(baked.assets, kind->ref)}});
            }
        }
        if (kind != nullptr) {
            addNextStep(form, *kind);
        }
        form.text("Name", &ArtSpec::label);
        form.text("Model", &ArtSpec::model);
        if (textOf(spec.model).endsWith(".grd", Qt::CaseInsensitive)) {
            form.text("Palette", &ArtSpec::palette);
        }
        form.choice("Turn", {"0°", "90°", "180°", "270°"}, [](Spec& entry) -> int& { return entry.quarterTurns; });
        addOwnFields(form, kind);
        if constexpr (std::is_same_v<Spec, TileSpec>) {
            addGameFields(form, fields, baked);
        }
    });
    return fields;
}

} // namespace chicane
