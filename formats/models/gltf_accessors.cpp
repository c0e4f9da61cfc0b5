#include "core/model/art/model.h"
#include "formats/models/gltf_parts.h"

#include <QtEndian>

namespace chicane::gltf {
namespace {

template <typename Number>
double componentAt(const unsigned char* bytes, bool isNormalised) {
    const auto value = static_cast<double>(qFromLittleEndian<Number>(bytes));
    return isNormalised && std::is_integral_v<Number> ? std::max(-1.0, value / std::numeric_limits<Number>::max())
                                                      : value;
}

/// Where values lie in a buffer view.
struct Run {
    int view;
    std::size_t offset;
    std::size_t count;
    int componentType;
    int components = 1;
    bool isNormalised = false;
};

Result<std::vector<glm::dvec4>> valuesOf(const tinygltf::Model& model, const Run& run) {
    const std::map<int, double (*)(const unsigned char*, bool)> readers{
        {TINYGLTF_COMPONENT_TYPE_BYTE, componentAt<qint8>},
        {TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, componentAt<quint8>},
        {TINYGLTF_COMPONENT_TYPE_SHORT, componentAt<qint16>},
        {TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, componentAt<quint16>},
        {TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, componentAt<quint32>},
        {TINYGLTF_COMPONENT_TYPE_FLOAT, componentAt<float>}};
    const auto reader = readers.find(run.componentType);
    if (reader == readers.end() || run.components < 1 || run.components > 4) {
        return fail("its values are not of a type that a mesh has");
    }
    const Result<const tinygltf::BufferView*> view = itemOf(model.bufferViews, run.view, "buffer view");
    const Result<const tinygltf::Buffer*> buffer =
        view.and_then([&](const auto* found) { return itemOf(model.buffers, found->buffer, "buffer"); });
    if (!buffer) {
        return failure(buffer);
    }
    const std::vector<unsigned char>& bytes = (*buffer)->data;
    const std::size_t start = (*view)->byteOffset;
    const std::size_t length = (*view)->byteLength;
    const std::size_t width = tinygltf::GetComponentSizeInBytes(run.componentType);
    const std::size_t stride = std::max((*view)->byteStride, width * run.components);
    if (start > bytes.size() || length > bytes.size() - start || run.offset > length ||
        (run.count > 0 && (run.count - 1) * stride + width * run.components > length - run.offset)) {
        return fail("it reaches past the end of its buffer; is the file cut short?");
    }
    std::vector<glm::dvec4> values(run.count, {0, 0, 0, 1});
    for (std::size_t index = 0; index < run.count; ++index) {
        for (int component = 0; component < run.components; ++component) {
            values[index][component] =
                reader->second(&bytes[start + run.offset + index * stride + component * width], run.isNormalised);
        }
    }
    return values;
}

Result<std::vector<glm::dvec4>> valuesOf(const tinygltf::Model& model, const tinygltf::Accessor& accessor) {
    const auto& sparse = accessor.sparse;
    const std::size_t replaced = sparse.isSparse ? static_cast<std::size_t>(sparse.count) : 0;
    if (std::max(accessor.count, replaced) > 3 * maxModelTriangles) {
        return fail("the model has more than the limit of 2 million triangles");
    }
    Run run{accessor.bufferView,
            accessor.byteOffset,
            accessor.count,
            accessor.componentType,
            tinygltf::GetNumComponentsInType(accessor.type),
            accessor.normalized};
    Result<std::vector<glm::dvec4>> values =
        accessor.bufferView < 0 ? std::vector<glm::dvec4>(accessor.count, {0, 0, 0, 1}) : valuesOf(model, run);
    if (!values || replaced == 0) {
        return values;
    }
    std::tie(run.view, run.offset, run.count) =
        std::tuple(sparse.values.bufferView, sparse.values.byteOffset, replaced);
    const auto others = valuesOf(model, run);
    const auto places =
        valuesOf(model, Run{sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), replaced,
                            sparse.indices.componentType});
    if (!others || !places) {
        return others ? places : others;
    }
    for (std::size_t index = 0; index < replaced; ++index) {
        const double place = (*places)[index].x;
        if (!(place >= 0 && place < static_cast<double>(values->size()))) {
            return fail("it replaces value {}, which it lacks", place);
        }
        (*values)[static_cast<std::size_t>(place)] = (*others)[index];
    }
    return values;
}

} // namespace

Result<std::vector<glm::dvec4>> valuesOf(const tinygltf::Model& model, int accessor) {
    return itemOf(model.accessors, accessor, "accessor").and_then([&](const tinygltf::Accessor* found) {
        return within(fmt::format("accessor {}", accessor), valuesOf(model, *found));
    });
}

} // namespace chicane::gltf
