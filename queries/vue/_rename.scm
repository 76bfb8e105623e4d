; inherits: page-scripts

; The text of a template may be Pug.
(element (start_tag) @_tag (text) @comment (#not-match? @_tag "^<template.*lang"))
