const { workspace } = require("vscode");

const active = () => ({
  path: workspace.getConfiguration("python").get("defaultInterpreterPath") || "python",
});

exports.activate = () => ({
  environments: {
    getActiveEnvironmentPath: active,
    onDidChangeActiveEnvironmentPath: (listener) =>
      workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration("python") && listener(active()),
      ),
  },
});
