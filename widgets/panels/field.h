#pragma once

#include "core/model/limits.h"
#include "widgets/document/change.h"

#include <QImage>
#include <QStringList>

#include <functional>
#include <variant>

namespace chicane {

/// One row of the inspector: its value now, and the edit that gives it another.
struct Field {
    template <typename... Value>
    using Edit = std::function<Result<Change>(const Track&, Value...)>;

    struct Heading {};
    struct Note {
        QString text;
        QImage picture;
    };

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
        Edit<> edit;
    };

    /// Takes a name, and the empty value of the chosen type.
    struct NewProperty {
        Edit<QString, PropertyValue> edit;
    };

    QString label;
    std::variant<Heading, Note, Number, Text, Choice, Flag, Button, NewProperty> control;
    bool isMixed = false; ///< The selected objects differ in it, and `value` is only the first one's.
    Edit<> remove;        ///< For a custom property.
};

using Fields = std::vector<Field>;

} // namespace chicane
