#pragma once

#include "core/analysis/check.h"
#include "formats/io/files.h"

namespace chicane {

struct Pack {
    std::string name;
    std::vector<Baked> tracks;
    std::string author;

    /// The name with anything that a file system would act on replaced.
    QString fileStem() const;
    /// Lower-case ASCII that differs from track to track, such as "01_riverside".
    std::string slugOf(std::size_t track) const;
};

} // namespace chicane
