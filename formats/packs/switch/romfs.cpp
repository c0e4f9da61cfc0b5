#include "formats/packs/switch/romfs.h"

#include <QDataStream>
#include <QtEndian>

#include <bit>
#include <map>
#include <optional>

namespace chicane {
namespace {

constexpr quint32 none = 0xFFFFFFFF;
constexpr quint64 headerBytes = 0x50;
constexpr qsizetype dataStart = 0x200;
constexpr quint32 folderEntryBytes = 0x18;
constexpr quint32 fileEntryBytes = 0x20;

quint32 hashOf(quint32 parent, const QByteArray& name) {
    quint32 hash = parent ^ 123456789U;
    for (const char letter : name) {
        hash = std::rotr(hash, 5) ^ static_cast<quint8>(letter);
    }
    return hash;
}

quint32 bucketCount(quint32 entries) {
    if (entries < 19) {
        return std::max(3U, entries | 1);
    }
    const auto divides = [&](quint32 prime) { return entries % prime == 0; };
    while (std::ranges::any_of(std::array{2U, 3U, 5U, 7U, 11U, 13U, 17U}, divides)) {
        ++entries;
    }
    return entries;
}

QByteArray padded(const QByteArray& bytes, qsizetype multiple) {
    return bytes.leftJustified((bytes.size() + multiple - 1) / multiple * multiple, '\0');
}

template <typename... Numbers>
QByteArray littleEndian(Numbers... numbers) {
    QByteArray bytes;
    QDataStream stream(&bytes, QDataStream::WriteOnly);
    stream.setByteOrder(QDataStream::LittleEndian);
    (stream << ... << numbers);
    return bytes;
}

struct Entry {
    QByteArray contents;
    quint32 offset = 0;
    quint32 parent = 0;
    quint32 sibling = none;
    quint32 firstFolder = none;
    quint32 firstFile = none;
    quint32 nextInBucket = none;
};

/// By full path with a leading slash, in the order of unsigned bytes. The root's path is empty.
using Table = std::map<QByteArray, Entry>;

QByteArray parentOf(const QByteArray& path) {
    return path.left(std::max<qsizetype>(0, path.lastIndexOf('/')));
}

QByteArray nameOf(const QByteArray& path) {
    return path.mid(path.lastIndexOf('/') + 1);
}

/// Gives the entries their offsets and links. Returns the hash table.
QByteArray link(Table& table, quint32 entryBytes, Table& folders, quint32 Entry::* firstChild) {
    std::vector<quint32> buckets(bucketCount(table.size()), none);
    quint32 offset = 0;
    for (auto& [path, entry] : table) {
        entry.offset = offset;
        entry.parent = folders[parentOf(path)].offset;
        entry.nextInBucket = std::exchange(buckets[hashOf(entry.parent, nameOf(path)) % buckets.size()], offset);
        offset += entryBytes + padded(nameOf(path), 4).size();
    }
    for (auto entry = table.rbegin(); entry != table.rend() && !entry->first.isEmpty(); ++entry) {
        entry->second.sibling = std::exchange(folders[parentOf(entry->first)].*firstChild, entry->second.offset);
    }
    QByteArray bytes;
    for (const quint32 bucket : buckets) {
        bytes += littleEndian(bucket);
    }
    return bytes;
}

QByteArray entryEnd(const QByteArray& path, const Entry& entry) {
    return littleEndian(entry.nextInBucket, static_cast<quint32>(nameOf(path).size())) + padded(nameOf(path), 4);
}

/// Empty if any of it lies outside.
QByteArrayView slice(QByteArrayView bytes, quint64 offset, quint64 size) {
    const auto total = static_cast<quint64>(bytes.size());
    return offset <= total && size <= total - offset ? bytes.sliced(offset, size) : QByteArrayView{};
}

template <typename Number>
Number numberAt(QByteArrayView bytes, quint64 offset) {
    const QByteArrayView field = slice(bytes, offset, sizeof(Number));
    return field.isEmpty() ? std::numeric_limits<Number>::max() : qFromLittleEndian<Number>(field.data());
}

/// One of the image's two tables, with its hash table.
struct Index {
    QByteArrayView buckets;
    QByteArrayView entries;
    quint32 entryBytes;

    static Index at(QByteArrayView image, quint64 headerOffset, quint32 entryBytes) {
        const auto region = [&](quint64 field) {
            return slice(image, numberAt<quint64>(image, field), numberAt<quint64>(image, field + 8));
        };
        return {region(headerOffset), region(headerOffset + 16), entryBytes};
    }

    quint32 find(quint32 parent, const QByteArray& name) const {
        const quint64 count = buckets.size() / 4;
        quint64 entry = count == 0 ? none : numberAt<quint32>(buckets, hashOf(parent, name) % count * 4);
        // A damaged chain may be a loop.
        for (qsizetype left = entries.size() / entryBytes; entry != none && left > 0; --left) {
            const QByteArrayView stored =
                slice(entries, entry + entryBytes, numberAt<quint32>(entries, entry + entryBytes - 4));
            if (numberAt<quint32>(entries, entry) == parent && stored == name) {
                return static_cast<quint32>(entry);
            }
            entry = numberAt<quint32>(entries, entry + entryBytes - 8);
        }
        return none;
    }
};

} // namespace

QByteArray writeRomfs(const NamedFiles& files) {
    Table folderEntries{{"", {}}};
    Table fileEntries;
    for (const NamedFile& file : files) {
        const QByteArray path = '/' + file.path.toUtf8();
        fileEntries[path].contents = file.bytes;
        for (QByteArray folder = parentOf(path); !folder.isEmpty(); folder = parentOf(folder)) {
            folderEntries.try_emplace(folder);
        }
    }
    const QByteArray folderBuckets = link(folderEntries, folderEntryBytes, folderEntries, &Entry::firstFolder);
    const QByteArray fileBuckets = link(fileEntries, fileEntryBytes, folderEntries, &Entry::firstFile);

    QByteArray folderTable;
    for (const auto& [path, entry] : folderEntries) {
        folderTable +=
            littleEndian(entry.parent, entry.sibling, entry.firstFolder, entry.firstFile) + entryEnd(path, entry);
    }
    QByteArray data;
    QByteArray fileTable;
    for (const auto& [path, entry] : fileEntries) {
        data = padded(data, 16);
        fileTable += littleEndian(entry.parent, entry.sibling, quint64(data.size()), quint64(entry.contents.size()));
        fileTable += entryEnd(path, entry);
        data += entry.contents;
    }

    QByteArray header = littleEndian(headerBytes);
    QByteArray body = padded(data, 4);
    for (const QByteArray& table : {folderBuckets, folderTable, fileBuckets, fileTable}) {
        header += littleEndian(quint64(dataStart + body.size()), quint64(table.size()));
        body += table;
    }
    header += littleEndian(quint64{dataStart});
    return padded(header, dataStart) + body;
}

Result<QByteArray> extractFromRomfs(const QByteArray& archive, const QString& path) {
    const Index folders = Index::at(archive, 0x08, folderEntryBytes);
    const Index files = Index::at(archive, 0x28, fileEntryBytes);
    if (numberAt<quint64>(archive, 0) != headerBytes || folders.entries.isEmpty() || files.entries.isEmpty()) {
        return fail("this is not a RomFS image, or it is cut short");
    }
    const QByteArrayList names = path.toUtf8().split('/');
    quint32 entry = 0;
    for (qsizetype index = 0; index < names.size() && entry != none; ++index) {
        entry = (index + 1 < names.size() ? folders : files).find(entry, names[index]);
    }
    if (entry == none) {
        return fail("the pack has no {}", path.toStdString());
    }
    const auto size = numberAt<quint64>(files.entries, entry + quint64{0x10});
    const quint64 offset = numberAt<quint64>(archive, 0x48) + numberAt<quint64>(files.entries, entry + quint64{0x08});
    const QByteArrayView contents = slice(archive, offset, size);
    if (static_cast<quint64>(contents.size()) != size) {
        return fail("{} is damaged", path.toStdString());
    }
    return contents.toByteArray();
}

} // namespace chicane
