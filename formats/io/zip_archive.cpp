#include "formats/io/zip_archive.h"

#include <zip.h>

#include <memory>

namespace chicane {
namespace {

using Source = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;
using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Source sourceOf(const QByteArray& bytes) {
    return {zip_source_buffer_create(bytes.constData(), bytes.size(), 0, nullptr), zip_source_free};
}

Archive open(const Source& source, int flags) {
    Archive archive(zip_open_from_source(source.get(), flags, nullptr), zip_discard);
    if (archive) {
        // The archive has taken over one reference, and the caller still has one.
        zip_source_keep(source.get());
    }
    return archive;
}

bool add(zip_t* archive, const NamedFile& file) {
    constexpr zip_uint16_t firstOfJanuary1980 = (1 << 5) | 1;
    constexpr zip_uint32_t readableFile = 0100644U << 16;
    Source source = sourceOf(file.bytes);
    const zip_int64_t index = zip_file_add(archive, file.path.toUtf8().constData(), source.get(), ZIP_FL_ENC_UTF_8);
    if (index < 0) {
        return false;
    }
    zip_source_keep(source.get());
    return zip_file_set_dostime(archive, index, 0, firstOfJanuary1980, 0) == 0 &&
           zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, 6) == 0 &&
           zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, readableFile) == 0;
}

Result<QByteArray> contentsOf(zip_source_t* source) {
    zip_stat_t status;
    if (zip_source_stat(source, &status) == 0 && zip_source_open(source) == 0) {
        QByteArray bytes(static_cast<qsizetype>(status.size), 0);
        const bool whole = zip_source_read(source, bytes.data(), status.size) == bytes.size();
        zip_source_close(source);
        if (whole) {
            return bytes;
        }
    }
    return fail("cannot make the ZIP: {}", zip_error_strerror(zip_source_error(source)));
}

Result<QByteArray> bytesIn(const Archive& zip, const zip_stat_t& status, const QString& path) {
    if (status.size > static_cast<zip_uint64_t>(maxFileBytes)) {
        return fail("{} is larger than the limit of 256 MiB", path.toStdString());
    }
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip.get(), status.index, 0),
                                                                  zip_fclose);
    // Asking for one byte more reaches the end, where the checksum is tested.
    QByteArray bytes(static_cast<qsizetype>(status.size) + 1, 0);
    if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != bytes.size() - 1 ||
        zip_fread(file.get(), bytes.data(), 1) != 0) {
        return fail("{} is damaged", path.toStdString());
    }
    bytes.chop(1);
    return bytes;
}

} // namespace

Result<QByteArray> writeZip(const NamedFiles& files) {
    const Source buffer(zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    Archive archive = open(buffer, ZIP_TRUNCATE);
    if (!archive) {
        return fail("cannot make the ZIP: out of memory");
    }
    const auto addFile = [&](const NamedFile& file) { return add(archive.get(), file); };
    if (!std::ranges::all_of(files, addFile) || zip_close(archive.get()) != 0) {
        return fail("cannot make the ZIP: {}", zip_strerror(archive.get()));
    }
    // Closing it has freed it.
    [[maybe_unused]] const zip_t* closed = archive.release();
    return contentsOf(buffer.get());
}

Result<QByteArray> extractFromZip(const QByteArray& archive, const QString& path) {
    const Source source = sourceOf(archive);
    const Archive zip = open(source, ZIP_RDONLY);
    if (!zip) {
        return fail("this is not a ZIP file, or it is cut short");
    }
    zip_stat_t status;
    if (zip_stat(zip.get(), path.toUtf8().constData(), 0, &status) != 0) {
        return fail("the pack has no {}", path.toStdString());
    }
    return bytesIn(zip, status, path);
}

Result<NamedFiles> readZip(const QByteArray& archive, const std::function<bool(const QString&)>& isWanted,
                           qint64 mostBytes) {
    const Source source = sourceOf(archive);
    const Archive zip = open(source, ZIP_RDONLY);
    if (!zip) {
        return fail("this is not a ZIP file, or it is cut short");
    }
    std::vector<std::pair<QString, zip_stat_t>> wanted;
    zip_uint64_t total = 0;
    for (zip_int64_t index = 0; index < zip_get_num_entries(zip.get(), 0); ++index) {
        zip_stat_t status;
        const QString name = zip_stat_index(zip.get(), index, 0, &status) == 0 ? status.name : "";
        const QString path = QDir::cleanPath(QString(name).replace('\\', '/'));
        if (name.endsWith('/') || !isWanted(path)) {
            continue;
        }
        if (path.startsWith('/') || path.startsWith("../") || path.contains(':')) {
            return fail("{} would lie outside the folder that it is unpacked in", name.toStdString());
        }
        if (status.encryption_method != ZIP_EM_NONE) {
            return fail("it has a password: unpack it yourself");
        }
        total += std::min<zip_uint64_t>(status.size, mostBytes + 1);
        if (total > static_cast<zip_uint64_t>(mostBytes)) {
            return fail("it unpacks to more than the limit of {} MiB", mostBytes >> 20);
        }
        wanted.emplace_back(path, status);
    }
    NamedFiles files;
    for (const auto& [path, status] : wanted) {
        const Result<QByteArray> bytes = bytesIn(zip, status, path);
        if (!bytes) {
            return failure(bytes);
        }
        files.push_back({path, *bytes});
    }
    return files;
}

} // namespace chicane
