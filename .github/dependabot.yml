version: 2
updates:
  - package-ecosystem: github-actions
    directories: ["/", "/.github/actions/set-up"]
    schedule:
      interval: monthly
    groups:
      actions:
        patterns: ["*"]

  - package-ecosystem: pip
    directory: /web/locks
    schedule:
      interval: monthly
    groups:
      python:
        patterns: ["*"]
    # The builder calls pygbag's inner functions, and pygame-ce is held at the browser's version.
    ignore:
      - dependency-name: pygbag
      - dependency-name: pygame-ce

  - package-ecosystem: npm
    directories: ["/web/bgc_build/node", "/web/bgc_build/studio/node", "/tests/node"]
    schedule:
      interval: monthly
    groups:
      npm:
        patterns: ["*"]
    # Another Pyodide needs another compiler, and the runtime's patches checked.
    ignore:
      - dependency-name: pyodide
