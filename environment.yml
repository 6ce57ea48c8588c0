# conda env create -f environment.yml, in this folder
name: graphcuts
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14  # PyMaxflow has wheels for these
  - pip
  # The course's own requirements come through pip, which is where PyMaxflow's builds are.
  - pip:
      - -e .
