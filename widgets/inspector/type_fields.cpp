#include "widgets/inspector/type_fields.h"

#include "drawing/object_icons.h"
#include "widgets/document/set_draft.h"
#include "widgets/document/wording.h"
#include "widgets/inspector/inspector_fields.h"
#include <fmt/ranges.h>

namespace chicane {
namespace {

/// A file need not spell out what the effect gives anyway.
TypeSpec asStored(TypeSpec type) {
    for (const PropertySpec& usual : propertiesOf(type.effect)) {
        std::erase(type.properties, usual);
    }
    return type;
}

/// Makes the edits of one type's rows.
class TypeRows {
public:
    TypeRows(const Baked& baked, const KnownType& type) : m_types(baked.types), m_type(type) {}

    template <typename... Value>
    Field::Edit<Value...> edit(const std::type_identity_t<std::function<void(TypeChange&, Value...)>>& alter) const {
        return [*this, alter](const Track& track, const Value&... value) {
            TypeChange change{m_type, m_type};
            alter(change, value...);
            return changeOfType(track, *m_types, change);
        };
    }

    template <typename Enum>
    Field::Choice choice(Enum value, const std::type_identity_t<std::function<void(TypeSpec&, Enum)>>& set) const {
        return {static_cast<int>(value), labelsOf<Enum>(),
                edit<int>([set](TypeChange& change, int index) { set(change.after, static_cast<Enum>(index)); })};
    }

private:
    std::shared_ptr<const KnownTypes> m_types;
    TypeSpec m_type;
};

Result<Change> withTypeInSet(const Track& track, const std::string& set, const TypeChange& change) {
    if (change.after.model && change.after.model->set != set) {
        return fail("A type in a tile set can only have one of that set's props as its model");
    }
    return SetDraft::open(track, set).and_then([&](SetDraft draft) {
        return changeType(draft.spec(), change).map([&] { return draft.change(); });
    });
}

Result<Change> withoutTypeInSet(const Track& track, const KnownType& type) {
    return SetDraft::open(track, type.set).map([&](SetDraft draft) {
        draft.spec().objectTypes.erase(type.name);
        return draft.change();
    });
}

/// Into a set, or into the track if that is empty.
Result<Change> moveOfType(const Track& track, const KnownType& type, const std::string& set) {
    const TypeSpec stored = asStored(type);
    Result<Change> taken = type.home == TypeHome::TileSet ? withoutTypeInSet(track, type) : Change(track);
    Result<Change> put = set.empty() ? Change(track) : withTypeInSet(track, set, {stored, stored});
    if (!taken || !put || set == type.set) {
        return !taken ? taken : !put ? put : Change(track);
    }
    put->files.insert(put->files.end(), taken->files.begin(), taken->files.end());
    put->track.objectTypes.erase(type.name);
    if (set.empty()) {
        put->track.objectTypes.emplace(type.name, stored);
    }
    return put;
}

Field modelField(const TypeRows& rows, const Assets& assets, const KnownType& type) {
    std::vector<std::optional<TileRef>> models{std::nullopt};
    QStringList labels{"None"};
    for (const PropKind* kind : assets.allProps()) {
        if (type.home != TypeHome::TileSet || kind->ref.set == type.set) {
            models.emplace_back(kind->ref);
            labels.push_back(textOf(kind->label));
        }
    }
    if (type.model && std::ranges::count(models, type.model) == 0) {
        models.push_back(type.model);
        labels.push_back(textOf(type.model->name) + " (missing)");
    }
    const auto choose = rows.edit<int>([models](TypeChange& change, int index) { change.after.model = models[index]; });
    return {"Model",
            Field::Choice{static_cast<int>(std::ranges::find(models, type.model) - models.begin()), labels, choose}};
}

QString explanationOf(ObjectEffect effect) {
    constexpr std::array texts{"It does nothing in a race. Your game finds it in the pack.",
                               "A race tells your game when a car enters it and leaves it.",
                               "A car takes it, and it comes back after a time. With 0 s it stays taken.",
                               "It pushes a car up to its speed, and drivers aim for it.",
                               "It holds a car down to its speed, and drivers go round it.",
                               "It sends a car back to the last gate, and drivers go round it.",
                               "Cars stop at it. It can slide from side to side, follow a path, and spin.",
                               "It shines at dusk."};
    return texts[static_cast<std::size_t>(effect)];
}

std::vector<PropertyValue> valuesOf(const Track& track, const std::string& type, const std::string& property) {
    constexpr std::size_t most = 100;
    std::set<PropertyValue> values;
    forEachTyped(track, [&](const auto& object) {
        if (object.type == type && object.tags.properties.contains(property) && values.size() < most) {
            values.insert(object.tags.properties.at(property));
        }
    });
    return {values.begin(), values.end()};
}

void addRangeFields(Fields& fields, const TypeRows& rows, const PropertySpec& property, std::size_t index) {
    const int decimals = property.type == PropertyType::Integer ? 0 : 6;
    for (const auto bound : {&PropertySpec::least, &PropertySpec::most}) {
        const bool isLeast = bound == &PropertySpec::least;
        const double none = PropertySpec{}.*bound;
        const auto set = rows.edit<double>([index, bound](TypeChange& change, double value) {
            PropertySpec& own = change.after.properties[index];
            own.*bound = value;
            own.usual = std::max(own.least, std::min(std::get<double>(own.usual), own.most));
        });
        const auto retype = [set, none, decimals](const Track& track, const QString& typed) -> Result<Change> {
            bool isNumber = false;
            const double value = QString(typed).replace(',', '.').toDouble(&isNumber);
            if (!isNumber && !typed.trimmed().isEmpty()) {
                return fail("\"{}\" is not a number. Leave it empty for no limit", typed.toStdString());
            }
            return set(track, !isNumber ? none : decimals == 0 ? std::round(value) : value);
        };
        fields.push_back({isLeast ? "Minimum" : "Maximum",
                          Field::Text{property.*bound == none ? "" : textOf(textOfValue(property.*bound)), retype}});
    }
    fields.push_back({"Unit", Field::Text{textOf(property.unit),
                                          rows.edit<QString>([index](TypeChange& change, const QString& unit) {
                                              change.after.properties[index].unit = unit.trimmed().toStdString();
                                          })}});
}

Field choicesField(const TypeRows& rows, const PropertySpec& property, std::size_t index) {
    const auto set = rows.edit<QString>([index](TypeChange& change, const QString& typed) {
        PropertySpec& own = change.after.properties[index];
        const auto place =
            static_cast<std::size_t>(std::ranges::find(own.choices, textOfValue(own.usual)) - own.choices.begin());
        own.choices.clear();
        for (const QString& choice : typed.split(',')) {
            if (!choice.trimmed().isEmpty()) {
                own.choices.push_back(choice.trimmed().toStdString());
            }
        }
        if (!validate(own, own.usual)) {
            own.usual = place < own.choices.size() ? own.choices[place] : plainValueFor(own);
        }
    });
    return {"Choices", Field::Text{textOf(fmt::format("{}", fmt::join(property.choices, ", "))), set}};
}

} // namespace

Field homeField(const Track& track, TypeHome home, const std::string& set,
                const std::function<Result<Change>(const Track&, const std::string&)>& moveTo) {
    if (home == TypeHome::BuiltIn) {
        return {"Built in", Field::Note{"This one is built in. A change makes it the track's own."}};
    }
    std::vector<std::string> sets{""};
    QStringList labels{"This track"};
    for (const auto& [name, source] : track.tileSets) {
        if (!isBuiltIn(track, name)) {
            sets.push_back(name);
            labels.push_back("The set " + textOf(name));
        }
    }
    const auto move = [sets, moveTo](const Track& edited, int index) { return moveTo(edited, sets[index]); };
    return {"Kept in", Field::Choice{static_cast<int>(std::ranges::find(sets, set) - sets.begin()), labels, move}};
}

Result<Change> changeOfType(const Track& track, const KnownTypes& types, const TypeChange& change) {
    const TypeChange stored{change.before, asStored(change.after), change.renamed};
    const KnownType* old = types.named(change.before.name);
    return putType(track, types, stored).and_then([&](Track carried) -> Result<Change> {
        if (old == nullptr || old->home != TypeHome::TileSet) {
            return Change(carried);
        }
        carried.objectTypes = track.objectTypes;
        return withTypeInSet(carried, old->set, stored);
    });
}

Result<Change> removalOfType(const Baked& baked, const KnownType& type) {
    if (type.home != TypeHome::TileSet) {
        return Change(withoutType(baked.track, *baked.assets, type.name));
    }
    Assets others = *baked.assets;
    others.tileSets.erase(type.set);
    return withoutTypeInSet(withoutType(baked.track, others, type.name), type);
}

Fields typeFields(const Baked& baked, const KnownType& type) {
    const TypeRows rows(baked, type);
    Fields fields{
        {"Type"},
        {"Type name", Field::Text{textOf(type.name), rows.edit<QString>([](TypeChange& change, const QString& name) {
                                      change.after.name = name.trimmed().toStdString();
                                  })}}};
    fields.push_back(homeField(baked.track, type.home, type.set, [type](const Track& track, const std::string& set) {
        return moveOfType(track, type, set);
    }));
    fields.push_back({"Effect", rows.choice(type.effect, [](TypeSpec& own, ObjectEffect effect) {
                          own = withEffect(own, effect);
                      })});
    fields.push_back({"About the effect", Field::Note{explanationOf(type.effect)}});
    fields.push_back(
        {"Shape", rows.choice(type.shape, [](TypeSpec& own, ObjectShape shape) { own = withShape(own, shape); })});
    const int sizes = type.shape == ObjectShape::Box ? 3 : type.shape == ObjectShape::Sphere ? 1 : 0;
    for (int axis = 0; axis < sizes; ++axis) {
        const auto resize = rows.edit<double>([axis, sizes](TypeChange& change, double size) {
            change.after.size = sizes == 1 ? Vec3{size} : change.after.size;
            change.after.size[axis] = size;
        });
        fields.push_back({sizes == 1 ? "Diameter" : std::array{"Width", "Height", "Length"}[axis],
                          Field::Number{type.size[axis], "u", objectSizeRange, 2, resize}});
    }
    fields.push_back({"Look"});
    fields.push_back({"Colour", Field::Swatch{qColourOf(type.colour),
                                              rows.edit<QColor>([](TypeChange& change, const QColor& colour) {
                                                  change.after.colour = Colour::fromHex(colour.rgb());
                                              })}});
    if (type.shape != ObjectShape::Path) {
        fields.push_back({"Icon", rows.choice(type.icon, [](TypeSpec& own, ObjectIcon icon) { own.icon = icon; })});
        fields.push_back(modelField(rows, *baked.assets, type));
        const auto show = rows.edit<bool>([](TypeChange& change, bool isVisible) {
            change.after.visible.reset();
            change.after.visible = change.after.isVisible() == isVisible ? std::nullopt : std::optional(isVisible);
        });
        fields.push_back({"Seen in a race", Field::Flag{type.isVisible(), show}});
    }
    return fields;
}

Fields propertySpecFields(const Baked& baked, const KnownType& type, std::size_t index) {
    const TypeRows rows(baked, type);
    const PropertySpec& property = type.properties[index];
    Fields fields;
    if (index < propertiesOf(type.effect).size()) {
        fields.push_back(
            {"Of the effect", Field::Note{"The effect reads this one, so only its default can be changed."}});
    } else {
        const auto rename = rows.edit<QString>([index](TypeChange& change, const QString& typed) {
            const std::string name = typed.trimmed().toStdString();
            const std::string old = std::exchange(change.after.properties[index].name, name);
            change.renamed[old] = name;
            if (auto unknown = change.after.unknownOfProperties.extract(old)) {
                change.after.unknownOfProperties[name] = unknown.mapped();
            }
        });
        fields.push_back({"Property name", Field::Text{textOf(property.name), rename}});
        fields.push_back(
            {"Holds", rows.choice(property.type, [index, values = valuesOf(baked.track, type.name, property.name)](
                                                     TypeSpec& own, PropertyType held) {
                 own.properties[index] = own.properties[index].type == held
                                             ? own.properties[index]
                                             : retyped(own.properties[index], held, values);
             })});
        if (property.isNumeric()) {
            addRangeFields(fields, rows, property, index);
        } else if (property.type == PropertyType::Choice) {
            fields.push_back(choicesField(rows, property, index));
        }
    }
    if (property.type != PropertyType::Link) {
        fields.push_back(typedField(baked.track, property, property.usual, {},
                                    rows.edit<PropertyValue>([index](TypeChange& change, const PropertyValue& value) {
                                        change.after.properties[index].usual = value;
                                    })));
        fields.back().label = "Default";
    }
    return fields;
}

} // namespace chicane
