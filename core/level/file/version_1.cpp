#include "core/level/file/version_1.h"

#include "core/geometry/placement.h"

#include <bit>

// Version 1 stored the same values with no tags or sizes. This is its layout, which uses none of today's records, so
// that they are free to change. Each part copies one value and adds what version 2 has round it.
namespace chicane::levelfile {
namespace v1 {

template <std::size_t Size>
struct Packed {
    static void copy(ByteReader& in, ByteWriter& out) { out.append(in.take(Size)); }
};

template <typename Item>
struct List {
    static void copy(ByteReader& in, ByteWriter& out) {
        const auto count = in.number<std::uint32_t>();
        out.number(count);
        in.repeat(count, [&] { Item::copy(in, out); });
    }
};

template <typename... Items>
struct Sequence {
    static void copy(ByteReader& in, ByteWriter& out) { (Items::copy(in, out), ...); }
};

/// A flag, and a value that is there either way.
template <typename Value>
struct Flagged : Value {};

template <typename Value>
void copyField(FieldTag tag, Value /*layout*/, ByteReader& in, ByteWriter& out) {
    out.field(tag, [&] { Value::copy(in, out); });
}

template <typename Value>
void copyField(FieldTag tag, Flagged<Value> /*layout*/, ByteReader& in, ByteWriter& out) {
    ByteWriter discarded;
    copyField(tag, Value{}, in, in.number<std::uint32_t>() != 0 ? out : discarded);
}

/// Its fields take the tags 1, 2, 3 and so on.
template <typename... Fields>
struct Record {
    static void copy(ByteReader& in, ByteWriter& out) {
        FieldTag tag = 0;
        out.sized([&] { (copyField(++tag, Fields{}, in, out), ...); });
    }
};

using U32 = Packed<4>; // And every flag, choice and index.
using F64 = Packed<8>;
using Vector = Packed<24>;
using Bounds = Packed<48>;
using Rgba = Packed<4>;
using Filter = Packed<8>;
using Text = List<Packed<1>>;

/// A name, a type, and a flag, a number or a text.
struct Property {
    static void copy(ByteReader& in, ByteWriter& out) {
        out.sized([&] {
            copyField(1, Text{}, in, out);
            const auto type = in.number<std::uint32_t>();
            if (type == 0) {
                copyField(2, U32{}, in, out);
            } else if (type == 1) {
                copyField(3, F64{}, in, out);
            } else if (in.require(type == 2, "a property has an unknown type")) {
                copyField(4, Text{}, in, out);
            }
        });
    }
};

using Placement = Record<Vector, F64, F64>;
using Mesh = Record<Bounds, List<Packed<32>>, List<U32>, U32, U32, List<Rgba>, U32>;
using Shape = Record<List<Packed<96>>>;
using Car = Record<U32, Filter, F64, F64, F64, F64, F64, F64, F64, F64, F64, F64, F64>;
using Info =
    Record<Text, U32, U32, U32, U32, Flagged<Placement>, Car, U32, U32, Vector, U32, U32, U32, U32, Packed<16>>;
using MeshInstance = Record<Placement, U32, U32>;
using Solid = Record<Placement, U32, U32, Filter>;

/// It had a level placement, and after its box and effect an angle by which it leant backwards.
struct Volume {
    static void copy(ByteReader& in, ByteWriter& out) {
        const auto real = [&] { return std::bit_cast<double>(in.number<std::uint64_t>()); };
        const Bytes position = in.take(24);
        const chicane::Placement level{Vec3{0}, {real(), 0, real()}};
        const Bytes box = in.take(48);
        const Bytes effect = in.take(4);
        const double leanDegrees = real();
        const bool leans = in.require(std::abs(leanDegrees) <= 90, "a volume leans too far") && leanDegrees != 0;
        const auto leant = leans ? level.toWorld(chicane::Placement::facing(Vec3{0}, 0, leanDegrees)) : level;
        const auto reals = [&](FieldTag tag, auto... values) {
            out.field(tag, [&] { (out.number(std::bit_cast<std::uint64_t>(values)), ...); });
        };
        const auto placement = [&] {
            out.field(1, [&] { out.append(position); });
            reals(2, leant.forward.x);
            reals(3, leant.forward.z);
            reals(4, leant.forward.y);
            reals(5, leant.upward.x, leant.upward.y, leant.upward.z);
        };
        out.sized([&] {
            out.field(1, [&] { out.sized(placement); });
            out.field(2, [&] { out.append(box); });
            out.field(3, [&] { out.append(effect); });
            copyField(4, F64{}, in, out);
            copyField(5, Placement{}, in, out);
        });
    }
};

using Light = Record<Placement, Rgba, F64>;
using Marker = Record<Placement, U32>;
using Ramp = Record<Placement, F64, F64, F64>;
using LooseBody = Record<Placement, U32, U32, F64, F64, U32>;
using Wireframe = Record<Placement, List<Vector>>;
using Chunk = Record<U32, Packed<32>, List<MeshInstance>, List<Solid>, List<Volume>, List<Light>, List<Marker>,
                     List<Ramp>, List<LooseBody>, List<Wireframe>>;
using Beam = Record<Text, F64, F64, U32, List<Record<Vector, Vector>>>;
using LinePoint = Record<Vector, Vector, F64, F64, F64, U32, U32, U32, Vector>;
using Route = Record<List<Record<Vector, F64>>, List<Record<U32, U32, U32, U32>>, List<LinePoint>>;
using Object = Record<U32, Text, Text, Placement, U32, List<Property>>;

template <typename Contents>
void copySection(std::string_view tag, ByteReader& in, ByteWriter& out) {
    const Section section = in.takeSection();
    in.require(section.tag == tag, "a section is missing");
    ByteWriter contents;
    in.within(section.contents, [&] { Contents::copy(in, contents); });
    out.section(tag, contents.finish());
}

} // namespace v1

std::vector<std::uint8_t> migrateVersion1(ByteReader& in) {
    ByteWriter out;
    v1::copySection<v1::List<v1::Mesh>>("MESH", in, out);
    v1::copySection<v1::List<v1::Shape>>("SHAP", in, out);
    v1::copySection<v1::Info>("INFO", in, out);
    v1::copySection<v1::List<v1::Chunk>>("CHNK", in, out);
    v1::copySection<v1::List<v1::Beam>>("BEAM", in, out);
    v1::copySection<v1::Sequence<v1::Route, v1::Route>>("ROUT", in, out);
    v1::copySection<v1::Sequence<v1::List<v1::Property>, v1::List<v1::Object>>>("PROP", in, out);
    for (const char* tag : {"TYPE", "ARCS"}) {
        ByteWriter emptyList;
        emptyList.number(std::uint32_t{0});
        out.section(tag, emptyList.finish());
    }
    return out.finish();
}

} // namespace chicane::levelfile
