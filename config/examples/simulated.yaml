# The built-in simulation, from reads to report. `make demo` runs this.
example: true
