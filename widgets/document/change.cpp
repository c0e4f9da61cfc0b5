#include "widgets/document/change.h"

#include <QFile>

namespace chicane {
namespace {

QByteArray packed(const QByteArray& bytes) {
    constexpr int quickest = 1;
    return qCompress(bytes, quickest);
}

} // namespace

Result<FileVersions> FileVersions::write(const NamedFile& file) {
    FileVersions versions;
    versions.m_path = file.path;
    versions.m_before = readFile(file.path).map(packed).value_or(QByteArray{});
    versions.m_after = packed(file.bytes);
    return makeFolder(QFileInfo(file.path).path()).and_then([&] { return writeFile(file.path, file.bytes); }).map([&] {
        return versions;
    });
}

void FileVersions::takeBack() const {
    // If this fails too, the art that shows still follows what is on disk.
    std::ignore = m_before.isNull() ? QFile::remove(m_path) : undo().has_value();
}

Result<> FileVersions::exchange(const QByteArray& from, const QByteArray& to) const {
    const QByteArray present = readFile(m_path).map(packed).value_or(QByteArray{});
    if (present == to) {
        return {};
    }
    if (!present.isNull() && present != from) {
        return fail("{} has been changed by another program, so it is left as it is", m_path.toStdString());
    }
    return writeFile(m_path, qUncompress(to));
}

} // namespace chicane
