#pragma once

#include "core/edits/object_edits.h"
#include "widgets/panels/field.h"
#include "widgets/shell/wording.h"

namespace chicane {

using SelectedRefs = std::shared_ptr<const std::set<ObjectRef>>;

/// Builds the fields that the selected objects of one type share.
template <typename Object>
class ObjectFields {
public:
    ObjectFields(Fields& fields, std::vector<const Object*> objects, SelectedRefs refs)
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

private:
    Fields& m_fields;
    std::vector<const Object*> m_objects;
    SelectedRefs m_refs;
};

} // namespace chicane
