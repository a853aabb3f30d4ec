- id: ambit-check
  name: ambit check
  description: Report the errors that javac would, with no build
  language: golang
  entry: ambit check --allow-unknown
  # An edit can break a file that it does not touch, so the whole project is checked.
  pass_filenames: false
  files: '\.java$|(^|/)pom\.xml$|\.gradle(\.kts)?$'
