#pragma once

#include "core/model/limits.h"
#include "widgets/document/document.h"

#include <functional>
#include <variant>

namespace chicane {

/// One row of the inspector: its value now, and the edit that gives it another.
struct Field {
    template <typename Value>
    using Edit = std::function<Result<Track>(Value)>;

    struct Heading {};

    struct Number {
        double value;
        QString unit;
        Range range;
        int decimals;
        Edit<double> edit;
    };

    struct Text {
        QString value;
        Edit<QString> edit;
    };

    struct Choice {
        int value;
        QStringList options;
        Edit<int> edit;
    };

    struct Flag {
        bool value;
        Edit<bool> edit;
    };

    struct Button {
        std::function<Result<Track>()> edit;
    };

    QString label;
    std::variant<Heading, Number, Text, Choice, Flag, Button> control;
};

using Fields = std::vector<Field>;

/// Those of the selected object, or of the track if nothing in it is selected.
Fields fieldsOf(const Track& track, const Selection& selection);

} // namespace chicane
