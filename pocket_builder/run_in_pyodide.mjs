// node run_in_pyodide.mjs SCRIPT FOLDER runs a Python script, which sees the folder as /work.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, folder] = process.argv.slice(2);
// With a fixed seed, the same sources give the same bytes, and so the same version.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/work", folder);
pyodide.runPython(readFileSync(script, "utf8"));
