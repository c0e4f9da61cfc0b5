#pragma once

#include "formats/json/json_reader.h"

namespace chicane {

/// Version 1 kept any key that it did not know, so in such a file a key that has since been given a meaning may be the
/// designer's own. It is taken as ours only if it looks like ours.
class NewerKeys {
public:
    explicit NewerKeys(const JsonNode& root) : m_isVersion1(root["version"].integer() == 1) {}

    /// Whether the key of this object is to be read. If it is, it is added to those that are known.
    bool claims(const JsonNode& owner, std::string_view key, std::vector<std::string_view>& known) const;

private:
    bool m_isVersion1;
};

/// For writing in version 2, where the designer's own keys of these names would be misread. Each gains "-v1".
UnknownKeys withoutNewerKeys(const UnknownKeys& keys, std::initializer_list<const char*> newer);

} // namespace chicane
