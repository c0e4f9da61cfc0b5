#pragma once

#include "core/edits/art_edits.h"
#include "formats/models/model_file.h"

#include <QDialog>

class QComboBox;

namespace chicane {

struct ModelToImport {
    QString path;
    Result<ModelFile> file;
};

/// Asks what each model is to become, and offers a fit for those that are not 68 wide.
class ImportDialog final : public QDialog {
    Q_OBJECT

public:
    ImportDialog(const std::vector<ModelToImport>& models, QWidget* parent);

    /// Nothing for one that is to be left out.
    std::optional<ArtUse> useOf(std::size_t model) const;

private:
    std::vector<QComboBox*> m_uses; ///< Null for a model that cannot be read.
};

} // namespace chicane
