#include "formats/packs/switch/romfs.h"

#include "core/level/romfs_reader.h"

#include <QDataStream>

#include <map>

namespace chicane {
namespace {

using romfs::none;

constexpr qsizetype dataStart = 0x200;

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
        entry.nextInBucket =
            std::exchange(buckets[romfs::hashOf(entry.parent, textOf(nameOf(path))) % buckets.size()], offset);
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
    const QByteArray folderBuckets = link(folderEntries, romfs::folderEntryBytes, folderEntries, &Entry::firstFolder);
    const QByteArray fileBuckets = link(fileEntries, romfs::fileEntryBytes, folderEntries, &Entry::firstFile);

    QByteArray folderTable;
    for (const auto& [path, entry] : folderEntries) {
        folderTable +=
            littleEndian(entry.parent, entry.sibling, entry.firstFolder, entry.firstFile) + entryEnd(path, entry);
    }
    QByteArray data;
    QByteArray fileTable;
    for (const auto& [path, entry] : fileEntries) {
        data.append(-data.size() & 15, '\0');
        fileTable += littleEndian(entry.parent, entry.sibling, quint64(data.size()), quint64(entry.contents.size()));
        fileTable += entryEnd(path, entry);
        data += entry.contents;
    }

    QByteArray header = littleEndian(quint64{romfs::headerBytes});
    QByteArray body = padded(data, 4);
    for (const QByteArray& table : {folderBuckets, folderTable, fileBuckets, fileTable}) {
        header += littleEndian(quint64(dataStart + body.size()), quint64(table.size()));
        body += table;
    }
    header += littleEndian(quint64{dataStart});
    return padded(header, dataStart) + body;
}

Result<QByteArray> extractFromRomfs(const QByteArray& archive, const QString& path) {
    using Outcome = romfs::Lookup::Outcome;
    const romfs::Lookup lookup = romfs::findFile(spanOf(archive), path.toStdString());
    if (lookup.outcome == Outcome::NotAnImage) {
        return fail("this is not a RomFS image, or it is cut short");
    }
    if (lookup.outcome == Outcome::NoSuchFile) {
        return fail("the pack has no {}", path.toStdString());
    }
    if (lookup.outcome == Outcome::Damaged) {
        return fail("{} is damaged", path.toStdString());
    }
    return bytesOf(lookup.bytes);
}

} // namespace chicane
