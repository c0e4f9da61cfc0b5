#include "widgets/inspector/style_fields.h"

#include "core/edits/roads/style_edits.h"
#include "core/model/limits.h"
#include "drawing/object_icons.h"
#include "widgets/document/set_draft.h"
#include "widgets/document/wording.h"
#include "widgets/inspector/type_fields.h"

#include <QPainter>

namespace chicane {
namespace {

/// In a tile set, or in the track if no set is named.
Result<Change> withStylesChanged(Track track, const std::string& set, const std::function<void(RoadStyles&)>& change) {
    if (set.empty()) {
        change(track.roadStyles);
        return validateTotals(track).map([&] { return Change(track); });
    }
    return SetDraft::open(track, set).map([&](SetDraft draft) {
        change(draft.spec().roadStyles);
        return draft.change();
    });
}

Result<Change> moveOfStyle(const Track& track, const KnownStyle& style, const std::string& set) {
    if (set == style.set) {
        return Change(track);
    }
    return withStylesChanged(track, style.set, [&](RoadStyles& styles) { styles.erase(style.name); })
        .and_then([&](const Change& taken) {
            return withStylesChanged(taken.track, set, [&](RoadStyles& styles) { styles[style.name] = style; })
                .map([&](Change put) {
                    put.files.insert(put.files.end(), taken.files.begin(), taken.files.end());
                    return put;
                });
        });
}

/// Makes the rows of a style, or of one of its bands.
template <typename Part>
class StyleRows {
public:
    StyleRows(const Baked& baked, KnownStyle style, std::size_t band = 0)
        : m_styles(baked.styles), m_style(std::move(style)), m_band(band) {}

    Fields fields;

    template <typename Value>
    Field::Edit<Value> edit(const std::type_identity_t<std::function<void(RoadStyle&, Value)>>& alter) const {
        return [styles = m_styles, before = m_style, alter](const Track& track, const Value& value) {
            RoadStyle after = before;
            alter(after, value);
            return changeOfStyle(track, *styles, before, after);
        };
    }

    void addName(const QString& label) {
        fields.push_back({label, Field::Text{textOf(part().name), setter<QString>([](Part& own, const QString& name) {
                                                 own.name = name.trimmed().toStdString();
                                             })}});
    }

    template <typename Enum>
    void addChoice(const QString& label, Enum Part::* member, const QStringList& labels = labelsOf<Enum>()) {
        fields.push_back(
            {label, Field::Choice{static_cast<int>(part().*member), labels, setter<int>([member](Part& own, int index) {
                                      own.*member = static_cast<Enum>(index);
                                  })}});
    }

    void addLength(const QString& label, double Part::* member, Range range) {
        fields.push_back(
            {label, Field::Number{part().*member, "u", range, 2,
                                  setter<double>([member](Part& own, double value) { own.*member = value; })}});
    }

    /// The part's colour, and then a second one that it may have.
    void addColours(const QString& flagLabel, const QString& colourLabel, std::optional<Colour> Part::* second) {
        fields.push_back(
            {"Colour", Field::Swatch{qColourOf(part().colour), setter<QColor>([](Part& own, const QColor& colour) {
                                         own.colour = Colour::fromHex(colour.rgb());
                                     })}});
        const std::optional<Colour> present = part().*second;
        fields.push_back({flagLabel, Field::Flag{present.has_value(), setter<bool>([second](Part& own, bool has) {
                                                     own.*second =
                                                         has ? std::optional(Colour::fromHex(0xF4F1E8)) : std::nullopt;
                                                 })}});
        if (present) {
            fields.push_back({colourLabel, Field::Swatch{qColourOf(*present),
                                                         setter<QColor>([second](Part& own, const QColor& colour) {
                                                             own.*second = Colour::fromHex(colour.rgb());
                                                         })}});
        }
    }

private:
    static Part& partOf(RoadStyle& style, [[maybe_unused]] std::size_t band) {
        if constexpr (std::is_same_v<Part, RoadBand>) {
            return style.bands[band];
        } else {
            return style;
        }
    }
    const Part& part() { return partOf(m_style, m_band); }

    template <typename Value>
    Field::Edit<Value> setter(const std::type_identity_t<std::function<void(Part&, Value)>>& set) const {
        return edit<Value>(
            [set, band = m_band](RoadStyle& style, const Value& value) { set(partOf(style, band), value); });
    }

    std::shared_ptr<const KnownStyles> m_styles;
    KnownStyle m_style;
    std::size_t m_band;
};

} // namespace

Result<Change> changeOfStyle(const Track& track, const KnownStyles& styles, const KnownStyle& before,
                             const RoadStyle& after) {
    if (after.name != before.name && styles.contains(after.name)) {
        return fail("There is a style named \"{}\" already", after.name);
    }
    return validate(after).and_then([&] {
        return withStylesChanged(before.name.empty() ? track : withRoadsRestyled(track, before, after), before.set,
                                 [&](RoadStyles& own) {
                                     own.erase(before.name);
                                     own[after.name] = after;
                                 });
    });
}

Result<Change> removalOfStyle(const Baked& baked, const KnownStyle& style) {
    Track track = baked.track;
    Assets others = *baked.assets;
    track.roadStyles.erase(style.name);
    others.tileSets.erase(style.set);
    if (!stylesOf(track, others).contains(style.name)) {
        track = withRoadsRestyled(track, style, {defaultStyleName});
    }
    return withStylesChanged(track, style.set, [&](RoadStyles& styles) { styles.erase(style.name); });
}

QImage pictureOf(const RoadStyle& style, const QSize& size) {
    constexpr double laneHalf = 18;
    constexpr double stripeLength = 8.5;
    QImage image(size, QImage::Format_RGB32);
    image.fill(qColourOf(style.colour));
    QPainter painter(&image);
    const double scale = size.width() / (2 * (laneHalf + style.reach()));
    painter.translate(size.width() / 2.0, 0);
    painter.scale(scale, scale);
    for (int row = 0; row * stripeLength * scale < size.height(); ++row) {
        const auto paintStrip = [&](double offset, double width, const Colour& colour) {
            for (const double left : {offset, -offset - width}) {
                painter.fillRect(QRectF(left, row * stripeLength, width, stripeLength), qColourOf(colour));
            }
        };
        paintStrip(0, 1, row % 2 == 1 ? style.centreLine.value_or(style.colour) : style.colour);
        for (double offset = laneHalf; const RoadBand& band : style.bands) {
            paintStrip(offset, band.width, row % 2 == 1 ? band.stripe.value_or(band.colour) : band.colour);
            offset += band.width;
        }
    }
    return image;
}

Fields styleFields(const Baked& baked, const KnownStyle& style) {
    StyleRows<RoadStyle> rows(baked, style);
    rows.fields.push_back({"Style"});
    rows.addName("Style name");
    rows.fields.push_back(
        homeField(baked.track, style.home, style.set,
                  [style](const Track& track, const std::string& set) { return moveOfStyle(track, style, set); }));
    rows.fields.push_back({"Lanes"});
    rows.addChoice("Surface", &RoadStyle::surface);
    rows.addColours("Centre line", "Line's colour", &RoadStyle::centreLine);
    rows.fields.push_back({"From above", Field::Note{{}, pictureOf(style, {220, 100})}});
    return rows.fields;
}

Fields bandFields(const Baked& baked, const KnownStyle& style, std::size_t index) {
    StyleRows<RoadBand> rows(baked, style, index);
    rows.addName("Band name");
    const auto reorder = rows.edit<double>([index](RoadStyle& own, double place) {
        RoadBand band = own.bands[index];
        own.bands.erase(own.bands.begin() + static_cast<std::ptrdiff_t>(index));
        own.bands.insert(own.bands.begin() + static_cast<std::ptrdiff_t>(place - 1), std::move(band));
    });
    rows.fields.push_back(
        {"Order",
         Field::Number{static_cast<double>(index + 1), "", {1, static_cast<double>(style.bands.size())}, 0, reorder}});
    rows.addChoice("Shape", &RoadBand::shape);
    rows.addChoice("Where", &RoadBand::where,
                   {"Everywhere", "In bends", "Outside bends", "On the ground", "Where raised", "Where switched on"});
    rows.addLength("Width", &RoadBand::width, bandWidthRange);
    if (style.bands[index].shape != BandShape::Flat) {
        rows.addLength("Height", &RoadBand::height, bandHeightRange);
    }
    rows.addChoice("Band's surface", &RoadBand::surface);
    rows.addColours("Striped", "Stripes' colour", &RoadBand::stripe);
    return rows.fields;
}

} // namespace chicane
