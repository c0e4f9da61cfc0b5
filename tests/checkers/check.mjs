// Runs another project's reader on one of our files, and exits with 1 if it objects.
// Usage: node check.mjs MODULES gltf FILE... | romfs IMAGE FOLDER | schema SCHEMA FILE...
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [modules, job, ...paths] = process.argv.slice(2);
const require = createRequire(join(modules, "package.json"));

function complain(path, details) {
    console.error(path, JSON.stringify(details));
    process.exitCode = 1;
}

async function extract(entry, folder) {
    mkdirSync(folder, { recursive: true });
    for (const [name, child] of Object.entries(entry)) {
        if (child instanceof Blob) {
            writeFileSync(join(folder, name), new Uint8Array(await child.arrayBuffer()));
        } else {
            await extract(child, join(folder, name));
        }
    }
}

const jobs = {
    async gltf(...files) {
        for (const file of files) {
            const { issues } = await require("gltf-validator").validateBytes(new Uint8Array(readFileSync(file)));
            const isInformation = (message) => message.severity > 1;
            if (issues.numErrors + issues.numWarnings > 0) {
                complain(file, issues.messages.filter((message) => !isInformation(message)).slice(0, 5));
            }
        }
    },

    async romfs(image, folder) {
        const { decode } = await import(pathToFileURL(require.resolve("@tootallnate/romfs")));
        await extract(await decode(new Blob([readFileSync(image)])), folder);
    },

    // It also fails a file that has keys which the schema does not list.
    schema(schema, ...files) {
        const Ajv = require("ajv");
        const parse = (path) => JSON.parse(readFileSync(path, "utf8"));
        const description = parse(schema);
        const validate = new Ajv({ strictTypes: false }).compile(description);
        for (const file of files) {
            const unlisted = Object.keys(parse(file)).filter((key) => !(key in description.properties));
            if (!validate(parse(file)) || unlisted.length > 0) {
                complain(file, validate.errors ?? unlisted);
            }
        }
    },
};

await jobs[job](...paths);
