#include "formats/track/newer_keys.h"
#include <QByteArray>

namespace chicane {
namespace {

bool hasTextAt(const JsonNode& item, std::string_view key) {
    const std::optional<JsonNode> value = item.find(key);
    return value && value->isText();
}

bool hasListAt(const JsonNode& item, std::string_view key) {
    const std::optional<JsonNode> value = item.find(key);
    return value && value->isList();
}

bool looksLikeOurs(const JsonNode& value, std::string_view key) {
    if (key == "properties") {
        return value.isObject() && std::ranges::all_of(value.keys(), [&](const std::string& name) {
                   const std::optional<JsonNode> held = value.find(name);
                   return !name.empty() && held && !held->isList() && !held->isObject();
               });
    }
    if (key == "grid") {
        return value.isObject() && value.find("scale") && hasListAt(value, "cells");
    }
    if (key == "brushWeight") {
        return value.isNumber();
    }
    if (key == "roadAt") {
        return value.isList() && value.items().size() == 2 && std::ranges::all_of(value.items(), &JsonNode::isNumber);
    }
    if (key == "timeOfDay") {
        return value.isNumber() && value.number() >= 0 && value.number() <= 24;
    }
    if (key == "thumbnail") {
        return value.isObject() && hasListAt(value, "eye") && hasListAt(value, "target");
    }
    if (key == "theme") {
        return value.isText();
    }
    if (key == "terrain") {
        return value.isObject() && hasListAt(value, "patches");
    }
    if (key == "referencePicture") {
        return value.isObject() && hasTextAt(value, "file") && value.find("unitsPerPixel");
    }
    // One item is enough, so that a slip in another is reported and not passed over.
    return value.isList() &&
           (value.items().empty() || std::ranges::any_of(value.items(), [&](const JsonNode& item) {
                if (!item.isObject()) {
                    return false;
                }
                if (key == "themes") {
                    return hasTextAt(item, "name") &&
                           (item.find("grass") || item.find("zenith") || item.find("scenery"));
                }
                if (key == "roadStyles") {
                    return hasTextAt(item, "name") && hasListAt(item, "bands");
                }
                if (key == "objectTypes") {
                    return hasTextAt(item, "name") &&
                           (item.find("shape") || item.find("effect") || hasListAt(item, "properties"));
                }
                return hasTextAt(item, "type") && hasListAt(item, key == "paths" ? "points" : "position");
            }));
}

} // namespace

bool NewerKeys::claims(const JsonNode& owner, std::string_view key, std::vector<std::string_view>& known) const {
    const std::optional<JsonNode> value = owner.find(key);
    const bool isOurs = !m_isVersion1 || (value && looksLikeOurs(*value, key));
    if (isOurs) {
        known.push_back(key);
    }
    return isOurs;
}

UnknownKeys withoutNewerKeys(const UnknownKeys& keys, std::initializer_list<const char*> newer) {
    UnknownKeys renamed;
    for (const auto& [key, value] : keys) {
        // A reader refuses one that differs only in letter case, too.
        const auto clashes = [own = QByteArrayView(key)](const char* other) {
            return own.compare(other, Qt::CaseInsensitive) == 0;
        };
        std::string name = key;
        while (std::ranges::any_of(newer, clashes) && keys.contains(name)) {
            name += "-v1";
        }
        renamed.emplace(name, value);
    }
    return renamed;
}

} // namespace chicane
