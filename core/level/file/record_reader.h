#pragma once

#include "core/level/file/level_bytes.h"
#include "core/level/file/level_fields.h"

#include <bit>

namespace chicane::levelfile {

/// Reads the values that level_fields.h lists, and skips fields that it does not.
class RecordReader : public ByteReader {
public:
    using ByteReader::ByteReader;

    std::vector<std::shared_ptr<const Mesh>> meshes;
    std::vector<std::shared_ptr<const Shape>> shapes;

    void operator()(FieldTag tag, auto& value) { require(optional(tag, value), "a record lacks a field"); }
    void looks(FieldTag tag, auto& value) { (*this)(tag, value); }
    void unless(const auto& /*usual*/, FieldTag tag, auto& value) { optional(tag, value); }
    void looksUnless(const auto& /*usual*/, FieldTag tag, auto& value) { optional(tag, value); }
    void packed(auto&... values) { (read(values), ...); }

    /// Returns whether the record has it.
    bool optional(FieldTag tag, auto& value) {
        while (!rest().empty() && rest().front() <= tag) {
            const auto found = number<FieldTag>();
            const Bytes contents = takeSized();
            if (found == tag) {
                within(contents, [&] { read(value); });
                return true;
            }
        }
        return false;
    }

    template <typename Value>
    Value next() {
        Value value{};
        read(value);
        return value;
    }

    /// Reads a list, and hands over each item.
    template <typename Item>
    void each(auto&& use) {
        repeat(number<std::uint32_t>(), [&] { use(next<Item>()); });
    }

    template <typename Value>
    void read(Value& value) {
        /// Far past any map, and small enough that products of coordinates stay finite.
        constexpr double largestNumber = 1e9;
        if constexpr (std::is_enum_v<Value>) {
            constexpr auto choices = storedChoices(Value{});
            const auto place = number<std::uint32_t>();
            value = choices[require(place < choices.size(), "it has an unknown kind") ? place : 0];
        } else if constexpr (std::is_floating_point_v<Value>) {
            value =
                std::bit_cast<Value>(number<std::conditional_t<sizeof(Value) == 8, std::uint64_t, std::uint32_t>>());
            require(std::abs(value) <= largestNumber, "a number is out of range");
        } else if constexpr (std::is_integral_v<Value>) {
            value = number<Value>();
        } else if constexpr (requires { parts(*this, value); }) {
            parts(*this, value);
        } else {
            within(takeSized(), [&] { fields(*this, value); });
        }
        if constexpr (std::is_same_v<Value, Placement>) {
            const Vec3 misses{lengthSquared(value.forward) - 1, lengthSquared(value.upward) - 1,
                              glm::dot(value.forward, value.upward)};
            require(glm::length(misses) < 1e-6, "a rotation is not one");
        }
    }

    void read(bool& value) { value = number<std::uint32_t>() != 0; }
    void read(std::shared_ptr<const Mesh>& mesh) { mesh = lookUp(meshes); }
    void read(std::shared_ptr<const Shape>& shape) { shape = lookUp(shapes); }

    void read(GroundQuad& quad) {
        const auto bits = number<std::uint8_t>();
        if (require((bits & 15U) < groundSurfaceCount && bits >> 4 < static_cast<int>(Cover::Count),
                    "it has an unknown kind")) {
            quad = {static_cast<Surface>(bits & 15), static_cast<Cover>(bits >> 4)};
        }
    }

    void read(std::string& text) {
        const Bytes bytes = take(number<std::uint32_t>());
        text.assign(bytes.begin(), bytes.end());
    }

    void read(Properties& properties) {
        each<PropertyRecord>([&](const PropertyRecord& property) {
            if (const std::optional<PropertyValue> value = property.value()) {
                properties[property.name] = *value;
            }
        });
    }

    void read(PropertyValue& value) { value = next<PropertyRecord>().value().value_or(false); }

    void read(std::bitset<cellsPerChunk>& bits) {
        const Bytes bytes = take(bits.size() / 8);
        for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
            bits[bit] = ((bytes[bit / 8] >> (bit % 8)) & 1) != 0;
        }
    }

    template <typename Value>
    void read(std::optional<Value>& value) {
        read(value.emplace());
    }

    template <typename Item>
    void read(std::vector<Item>& items) {
        each<Item>([&](Item item) { items.push_back(std::move(item)); });
    }

    template <typename Item, std::size_t Count>
    void read(std::array<Item, Count>& items) {
        for (Item& item : items) {
            read(item);
        }
    }

private:
    template <typename Shared>
    Shared lookUp(const std::vector<Shared>& table) {
        const auto place = number<std::uint32_t>();
        return require(place < table.size(), "it refers to a mesh or shape that it lacks") ? table[place] : nullptr;
    }
};

} // namespace chicane::levelfile
