#pragma once

#include "core/model/limits.h"
#include "widgets/document/change.h"

#include <QImage>
#include <QStringList>

#include "widgets/document/units.h"
#include <functional>
#include <variant>

namespace chicane {

/// Most fields edit only the track. tl::expected 1.0 leaks if it is left to convert such a result by itself.
struct FieldChange : Result<Change> {
    FieldChange(Result<Change> change) : Result<Change>(std::move(change)) {}
    FieldChange(Track track) : FieldChange(Result<Change>(Change(std::move(track)))) {}
    FieldChange(const Result<Track>& edit) : FieldChange(edit.map([](const Track& track) { return Change(track); })) {}
};

/// One row of the inspector: its value now, and the edit that gives it another.
struct Field {
    template <typename... Value>
    using Edit = std::function<FieldChange(const Track&, Value...)>;

    struct Heading {};
    struct Note {
        QString text;
        QImage picture;
        Edit<QPointF> edit; ///< If it takes a click on the picture, at shares of its sides.
    };

    struct Number {
        double value;
        QString unit;
        Range range;
        int decimals;
        Edit<double> edit;
        Units shownIn = Units::Game; ///< The form sets it.
    };

    /// Hours since midnight, on a slider.
    struct Clock {
        double value;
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

    struct Swatch {
        QColor value;
        Edit<QColor> edit;
    };

    struct Button {
        Edit<> edit;
    };

    /// Takes a name, and the empty value of the chosen type.
    struct NewProperty {
        Edit<QString, PropertyValue> edit;
    };

    QString label;
    std::variant<Heading, Note, Number, Clock, Text, Choice, Flag, Swatch, Button, NewProperty> control;
    bool isMixed = false;    ///< The selected objects differ in it, and `value` is only the first one's.
    Edit<> remove;           ///< For a custom property, or a typed one that has a value of its own.
    bool hasDefault = false; ///< Then removing it brings that back.
};

using Fields = std::vector<Field>;

} // namespace chicane
