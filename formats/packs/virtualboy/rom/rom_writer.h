#pragma once

#include <QByteArray>
#include <QtEndian>
#include <concepts>
#include <cstdint>

namespace chicane::vb {

/// The bytes of a cartridge, as they grow.
class RomWriter {
public:
    explicit RomWriter(QByteArray program) : bytes(std::move(program)) {}

    QByteArray bytes;

    /// Of the next byte.
    long address() const { return firstAddress + bytes.size(); }

    void halves(std::integral auto... values) { put<std::int16_t>(values...); }
    void words(std::integral auto... values) { put<std::int32_t>(values...); }
    void align() { bytes.append(-bytes.size() & 3, '\0'); }

    /// Leaves room to be filled in, and returns its address.
    long reserve(long size) {
        bytes.append(size, '\0');
        return address() - size;
    }

    void fillIn(long place, QByteArrayView part) { bytes.replace(place - firstAddress, part.size(), part); }

    /// Returns its address.
    long text(const QByteArray& letters) {
        const long start = address();
        bytes.append(letters).append('\0');
        align();
        return start;
    }

private:
    static constexpr long firstAddress = 0x0700'0000;

    template <typename Size>
    void put(std::integral auto... values) {
        for (const Size value : {qToLittleEndian(static_cast<Size>(values))...}) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        }
    }
};

} // namespace chicane::vb
