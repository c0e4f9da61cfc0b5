#pragma once

#include "core/model/names.h"
#include "core/model/track.h"

namespace chicane {

/// "cell 3, 4", as the status bar has it.
inline std::string placeOf(const Vec3& position) {
    return fmt::format("cell {}, {}", Cell::under(position).x, Cell::under(position).z);
}

/// "ramp", or the name of its type.
template <typename Object>
std::string nounFor([[maybe_unused]] const Object& object) {
    if constexpr (Typed<Object>) {
        return object.type;
    } else {
        return nounOf(Object::category);
    }
}

/// What a designer knows an object by, to begin a sentence with: its name, or else its place. Never its id.
template <typename Object>
std::string titleOf(const Object& object) {
    const std::string noun = nounFor(object);
    return object.tags.name.empty()
               ? fmt::format("The {} {} {}", noun, Chain<Object> ? "from" : "at", placeOf(object.placement().position))
               : fmt::format("The {} \"{}\"", noun, object.tags.name);
}

/// A title, for the middle of a sentence.
inline std::string inSentence(std::string title) {
    title.front() = 't';
    return title;
}

} // namespace chicane
