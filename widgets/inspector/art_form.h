#pragma once

#include "widgets/document/set_draft.h"
#include "widgets/document/wording.h"
#include "widgets/inspector/field.h"
#include "widgets/shell/job.h"

namespace chicane {

/// Builds rows whose edits rewrite one entry of a tile set. Each `part` gives a reference into an entry.
template <typename Spec>
class ArtForm {
public:
    /// An entry that `isFaulty` takes any valid edit, since it may need several to be fixed.
    ArtForm(Fields& fields, ArtRef ref, Spec spec, bool isFaulty)
        : m_fields(fields), m_ref(std::move(ref)), m_spec(std::move(spec)), m_isFaulty(isFaulty) {}

    const Spec& spec() const { return m_spec; }
    void add(Field field) { m_fields.push_back(std::move(field)); }

    template <typename Part>
    void number(const QString& label, const QString& unit, Range range, int decimals, Part part) {
        const auto set = [part](Spec& entry, double typed) {
            part(entry) = static_cast<std::remove_reference_t<decltype(part(entry))>>(typed);
        };
        add({label, Field::Number{static_cast<double>(part(m_spec)), unit, range, decimals, edit<double>(set)}});
    }

    template <typename Part>
    void position(const QString& prefix, Part part) {
        const std::array axes{"X", "Y (up)", "Z"};
        for (int axis = 0; axis < 3; ++axis) {
            number(prefix + axes[axis], "u", carriedRange, 2,
                   [=](Spec& entry) -> double& { return part(entry)[axis]; });
        }
    }

    template <typename Part>
    void choice(const QString& label, const QStringList& options, Part part) {
        const auto set = [part](Spec& entry, int index) {
            part(entry) = static_cast<std::remove_reference_t<decltype(part(entry))>>(index);
        };
        add({label, Field::Choice{static_cast<int>(part(m_spec)), options, edit<int>(set)}});
    }

    void text(const QString& label, std::string ArtSpec::* member) {
        const auto set = [member](Spec& entry, const QString& typed) { entry.*member = typed.trimmed().toStdString(); };
        add({label, Field::Text{textOf(m_spec.*member), edit<QString>(set)}});
    }

    void button(const QString& label, const std::function<void(Spec&)>& press) {
        add({label, Field::Button{edit<>(press)}});
    }

    template <typename... Value>
    Field::Edit<Value...> edit(const std::type_identity_t<std::function<void(Spec&, Value...)>>& set) const {
        return [ref = m_ref, shown = m_spec, isFaulty = m_isFaulty, set](const Track& track, Value... value) {
            return SetDraft::open(track, ref.set).and_then([&](SetDraft draft) {
                auto& list = listOf(draft.spec());
                const auto entry = std::ranges::find(list, shown);
                if (entry == list.end()) {
                    return Result<Change>(fail("The set's file has just changed: try again"));
                }
                set(*entry, value...);
                if (!isFaulty) {
                    draft.requireBaking(ref.key);
                }
                return validate(*entry).map([&] { return draft.change(); });
            });
        };
    }

private:
    static std::vector<Spec>& listOf(TileSetSpec& set) {
        return std::get<std::vector<Spec>&>(std::tie(set.tiles, set.props, set.cars));
    }

    Fields& m_fields;
    ArtRef m_ref;
    Spec m_spec;
    bool m_isFaulty;
};

} // namespace chicane
