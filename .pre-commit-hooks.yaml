# An edit can break a caller in another file, so both hooks check the whole project.
- id: tensorls
  name: tensorls
  description: Checks the shapes of tensors. Builds tensorls when first used.
  language: python
  # pre-commit points VIRTUAL_ENV at the hook's own environment, which holds none of the project's libraries.
  entry: env -u VIRTUAL_ENV tensorls check
  types_or: [python, jupyter]
  pass_filenames: false
- id: tensorls-system
  name: tensorls
  description: Checks the shapes of tensors, with the tensorls on PATH.
  language: system
  entry: tensorls check
  types_or: [python, jupyter]
  pass_filenames: false
